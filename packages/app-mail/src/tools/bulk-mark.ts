import { writeTool, z } from '@bite/host';
import type { BulkPlan } from '../filing/bulk.ts';
import { afterWait, bulkInput, bulkOutput, marksInput, undoFiling } from '../filing/schemas.ts';

export const bulkMark = writeTool({
  name: 'mail_bulk_mark',
  description: "Set read, flagged or junk on all matching mail of one account's mailbox, as a job.",
  effect: 'destroy',
  changes: 'apple',
  untrusted: true,
  checkWith: 'index_status',
  input: z.object({ ...bulkInput, ...marksInput }),
  output: bulkOutput,
  cli: {
    verb: 'mail-bulk mark',
    defaults: { mailbox: 'inbox' },
    examples: ['--account Gmail --unread --older-than-days 30 --read --yes --wait'],
  },

  plan: async (input, context) =>
    (await import('../filing/bulk.ts')).planBulk(input, { operation: 'mark', marks: input }, context),
  commit: async (data: BulkPlan, context) => (await import('../filing/bulk.ts')).commitBulk(data, context),
  afterWait,
  undo: undoFiling,
});
