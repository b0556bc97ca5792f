import { dirname } from 'node:path';
import { BiteError, writeTool, z } from 'bite/plugin';
import { findItem, item, lookUp, pathInput, present } from '../items.ts';
import { restoreItem, trashItem } from '../methods.ts';

export const trash = writeTool({
  name: 'finder_trash',
  description: 'Moves a file or a folder to the Trash.',
  // The host adds the confirm, because of this effect.
  effect: 'destroy',
  changes: 'apple',
  input: z.object({ path: pathInput }),
  output: z.object({ trashed: z.string(), now_at: z.string(), would_trash: item.optional() }),
  cli: { args: ['path'], examples: ["'~/Downloads/Old installer.dmg' --yes"] },
  checkWith: 'finder_list',
  async plan(input, context) {
    const { home, ...found } = await findItem(input.path, context);
    const { path, modified, bytes } = found;
    if (path === home || (found.kind === 'folder' && dirname(path) === home)) {
      throw new BiteError('invalid_params', 'The home folder and the folders at its top are not moved to the Trash.');
    }
    return { data: { path, modified, bytes }, summary: `Trash ${path}`, preview: { would_trash: present(found) } };
  },
  async commit({ path, modified, bytes }, context) {
    const now = await findItem(path, context);
    if (now.path !== path || now.modified !== modified || now.bytes !== bytes) {
      throw new BiteError('conflict', `${path} has changed since the preview, and was left alone.`);
    }
    return { trashed: path, now_at: (await context.call(trashItem, { path })).path };
  },
  undo: {
    async plan({ result: { trashed, now_at } }, context) {
      if (await lookUp(trashed, context)) throw new BiteError('conflict', `Something else is at ${trashed} now.`);
      return { data: { from: now_at, to: trashed }, summary: `Put ${trashed} back` };
    },
    commit: (move, context) => context.call(restoreItem, move),
  },
});
