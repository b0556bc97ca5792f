import { writeTool, z } from '@bite/host';
import type { Change, Update } from '../changes/update.ts';
import { contentInput, writeResult } from '../shapes.ts';

export const update = writeTool({
  name: 'notes_update',
  description:
    'Rename, rewrite, append to or move a note. An edit that would lose attachments, checklists, tags or links previews the loss and needs confirm.',
  effect: 'update',
  changes: 'apple',
  core: true,
  untrusted: true,
  checkWith: 'notes_get',
  input: z.object({ id: z.string(), ...contentInput, append: z.boolean().optional() }),
  output: writeResult,
  cli: { args: ['id'], examples: ['ID --body "- eggs" --append', 'ID --folder Archive'] },
  plan: async (input, context) => (await import('../changes/update.ts')).planUpdate(input, context),
  commit: async (data: Update, context) => (await import('../changes/update.ts')).commitUpdate(data, context),
  undo: {
    plan: async (done, context) => (await import('../changes/update.ts')).planUndoUpdate(done, context),
    commit: async (data: Change, context) => (await import('../changes/update.ts')).applyChange(data, context),
  },
});
