import { writeTool, z } from '@bite/host';
import type { BulkPlan } from '../filing/bulk.ts';
import { afterWait, bulkInput, bulkOutput, undoFiling } from '../filing/schemas.ts';

export const bulkDelete = writeTool({
  name: 'mail_bulk_delete',
  description: "Move all matching mail of one account's mailbox to Trash, as a job. Needs a selector.",
  effect: 'destroy',
  changes: 'apple',
  untrusted: true,
  checkWith: 'index_status',
  input: z.object(bulkInput),
  output: bulkOutput,
  cli: {
    verb: 'mail-bulk delete',
    defaults: { mailbox: 'inbox' },
    examples: ['--account Gmail --from news@example.com --older-than-days 90 --keep-flagged'],
  },

  plan: async (input, context) =>
    (await import('../filing/bulk.ts')).planBulk(input, { operation: 'delete', toMailbox: 'trash' }, context),
  commit: async (data: BulkPlan, context) => (await import('../filing/bulk.ts')).commitBulk(data, context),
  afterWait,
  undo: undoFiling,
});
