import { writeTool, z } from '@bite/host';
import type { ByIdPlan } from '../filing/by-id.ts';
import { byIdInput, byIdOutput, undoFiling } from '../filing/schemas.ts';

export const move = writeTool({
  name: 'mail_move',
  description: 'Move a message, or several by ids, within its account. Gives each new_id.',
  effect: 'destroy',
  changes: 'apple',
  core: true,
  untrusted: true,
  checkWith: 'mail_messages_search',
  input: z.object({
    ...byIdInput,
    to_mailbox: z.string().describe('A name, or inbox, archive, sent, drafts, trash or junk'),
  }),
  output: z.object({ moved: z.boolean(), ...byIdOutput }),
  cli: {
    args: ['id'],
    examples: ['412-1k3x9qz --to-mailbox archive --yes'],
    columns: ['id', 'ok', 'new_id', 'mailbox', 'reason'],
  },

  plan: async (input, context) =>
    (await import('../filing/by-id.ts')).planMove(input, input.to_mailbox, 'move', context),

  async commit(data: ByIdPlan, context) {
    const { all, ...report } = await (await import('../filing/by-id.ts')).commitById(data, context);
    return { moved: all, ...report };
  },

  undo: undoFiling,
});
