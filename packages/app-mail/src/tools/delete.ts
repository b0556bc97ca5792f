import { writeTool, z } from '@bite/host';
import type { ByIdPlan } from '../filing/by-id.ts';
import { byIdInput, byIdOutput, undoFiling } from '../filing/schemas.ts';

export const deleteMessages = writeTool({
  name: 'mail_delete',
  description: 'Move a message, or several by ids, to Trash.',
  effect: 'destroy',
  changes: 'apple',
  core: true,
  untrusted: true,
  checkWith: 'mail_messages_search',
  input: z.object(byIdInput),
  output: z.object({ deleted: z.boolean(), ...byIdOutput }),
  cli: { args: ['id'], examples: ['412-1k3x9qz --yes'], columns: ['id', 'ok', 'new_id', 'mailbox', 'reason'] },

  plan: async (input, context) => (await import('../filing/by-id.ts')).planMove(input, 'trash', 'delete', context),

  async commit(data: ByIdPlan, context) {
    const { all, ...report } = await (await import('../filing/by-id.ts')).commitById(data, context);
    return { deleted: all, ...report };
  },

  undo: undoFiling,
});
