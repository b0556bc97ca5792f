import { writeTool, z } from '@bite/host';
import type { Deletion } from '../changes/delete.ts';
import type { Change } from '../changes/update.ts';

export const remove = writeTool({
  name: 'notes_delete',
  description: 'Move a note to Recently Deleted. The preview says when it is permanent instead.',
  effect: 'destroy',
  changes: 'apple',
  untrusted: true,
  checkWith: 'notes_get',
  input: z.object({ id: z.string() }),
  output: z.object({ deleted: z.boolean().optional(), id: z.string().optional(), permanent: z.boolean().optional() }),
  cli: { args: ['id'], examples: ['ID', 'ID --yes'] },
  plan: async ({ id }, context) => (await import('../changes/delete.ts')).planDelete(id, context),
  commit: async (data: Deletion, context) => (await import('../changes/delete.ts')).commitDelete(data, context),
  undo: {
    plan: async (done, context) => (await import('../changes/delete.ts')).planUndoDelete(done, context),
    commit: async (data: Change, context) => (await import('../changes/update.ts')).applyChange(data, context),
  },
});
