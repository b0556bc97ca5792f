import { writeTool, z } from '@bite/host';
import type { ByIdPlan } from '../filing/by-id.ts';
import { byIdInput, byIdOutput, marksInput, undoFiling } from '../filing/schemas.ts';

export const mark = writeTool({
  name: 'mail_mark',
  description: 'Set read, flagged or junk on a message, or on several by ids.',
  effect: 'mark',
  changes: 'apple',
  core: true,
  checkWith: 'mail_messages_search',
  input: z.object({ ...byIdInput, ...marksInput }),
  output: z.object({ marked: z.boolean(), ...byIdOutput }),
  cli: {
    args: ['id'],
    examples: ['412-1k3x9qz --read', '--ids 412-1k3x9qz --ids 415-8b20dw --flagged false'],
    columns: ['id', 'ok', 'new_id', 'mailbox', 'reason'],
  },

  plan: async (input, context) => (await import('../filing/by-id.ts')).planMark(input, context),

  async commit(data: ByIdPlan, context) {
    const { all, ...report } = await (await import('../filing/by-id.ts')).commitById(data, context);
    return { marked: all, ...report };
  },

  undo: undoFiling,
});
