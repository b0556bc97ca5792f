import { writeTool, z } from '@bite/host';
import type { Creation } from '../changes/create.ts';
import type { Deletion } from '../changes/delete.ts';
import { contentInput, writeResult } from '../shapes.ts';

export const create = writeTool({
  name: 'notes_create',
  description: "Create a note, by default in Notes' default folder.",
  effect: 'create',
  changes: 'apple',
  core: true,
  checkWith: 'notes_search',
  input: z.object({ ...contentInput, account: z.string().optional() }),
  output: writeResult,
  cli: { examples: ['--title Groceries --body "- milk"', '--title Ideas --folder Work/2030 --create-folder'] },
  plan: async (input, context) => (await import('../changes/create.ts')).planCreate(input, context),
  commit: async (data: Creation, context) => (await import('../changes/create.ts')).commitCreate(data, context),
  undo: {
    plan: async (done, context) => (await import('../changes/delete.ts')).planUndoCreate(done, context),
    commit: async (data: Deletion, context) => (await import('../changes/delete.ts')).commitDelete(data, context),
  },
});
