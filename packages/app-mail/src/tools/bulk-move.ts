import { writeTool, z } from '@bite/host';
import type { BulkPlan } from '../filing/bulk.ts';
import { afterWait, bulkInput, bulkOutput, undoFiling } from '../filing/schemas.ts';

export const bulkMove = writeTool({
  name: 'mail_bulk_move',
  description: "Move all matching mail of one account's mailbox, as a job.",
  effect: 'destroy',
  changes: 'apple',
  untrusted: true,
  checkWith: 'index_status',
  input: z.object({ ...bulkInput, to_mailbox: z.string() }),
  output: bulkOutput,
  cli: {
    verb: 'mail-bulk move',
    defaults: { mailbox: 'inbox' },
    examples: ['--account iCloud --older-than-days 365 --to-mailbox archive'],
  },

  plan: async (input, context) =>
    (await import('../filing/bulk.ts')).planBulk(input, { operation: 'move', toMailbox: input.to_mailbox }, context),
  commit: async (data: BulkPlan, context) => (await import('../filing/bulk.ts')).commitBulk(data, context),
  afterWait,
  undo: undoFiling,
});
