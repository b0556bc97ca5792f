import { BiteError, decodeCursor, encodeCursor, readTool, z } from 'bite/plugin';
import { findItem, isInReach, item, pathInput, present } from '../items.ts';
import { readChildren } from '../methods.ts';

export const list = readTool({
  name: 'finder_list',
  description: 'Lists a folder within the home folder, by name.',
  input: z.object({
    path: pathInput.default('~'),
    limit: z.int().min(1).max(500).default(100),
    cursor: z.string().optional(),
  }),
  output: z.object({ items: z.array(item), truncated: z.boolean(), next_cursor: z.string().optional() }),
  cli: { args: ['path'], examples: ["'~/Documents'"], columns: ['path', 'kind', 'modified', 'tags'] },
  untrusted: true,
  async run({ path, limit, cursor }, context) {
    const folder = await findItem(path, context);
    if (folder.kind !== 'folder') throw new BiteError('invalid_params', `${path} is a ${folder.kind}, not a folder.`);
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const items = (await context.call(readChildren, { path: folder.path })).items
      .filter((child) => isInReach(child.path, folder.home))
      .sort((a, b) => compare(a.path, b.path));
    const start = cursor === undefined ? 0 : decodeCursor(cursor, z.int().min(0));
    const end = start + limit;
    const truncated = end < items.length;
    return {
      items: items.slice(start, end).map(present),
      truncated,
      ...(truncated && { next_cursor: encodeCursor(end) }),
    };
  },
});
