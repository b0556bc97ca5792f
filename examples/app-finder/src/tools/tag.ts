import { BiteError, nameKey, type WriteContext, writeTool, z } from 'bite/plugin';
import { findItem, item, pathInput, present } from '../items.ts';
import { setTags } from '../methods.ts';

interface Retagging {
  path: string;
  before: string[];
  after: string[];
}

const tags = z.array(z.string().trim().min(1)).default([]);

const changedSince = (path: string): BiteError => new BiteError('conflict', `The tags of ${path} have changed since.`);

const areSame = (a: readonly string[] = [], b: readonly string[] = []): boolean =>
  a.length === b.length && a.every((name) => b.includes(name));

async function retag(
  { path, before, after }: Retagging,
  context: WriteContext,
): Promise<{ item: z.output<typeof item> }> {
  if (!areSame((await findItem(path, context)).tags, before)) throw changedSince(path);
  await context.call(setTags, { path, tags: after });
  return { item: present(await findItem(path, context)) };
}

export const tag = writeTool({
  name: 'finder_tag',
  description: "Adds and removes a file's tags.",
  effect: 'mark',
  changes: 'apple',
  input: z.object({ path: pathInput, add: tags, remove: tags }),
  output: z.object({ item }),
  cli: { args: ['path'], examples: ["'~/Documents/Lease.pdf' --add Important"] },
  untrusted: true,
  async plan({ add, remove, ...input }, context) {
    if (add.length + remove.length === 0) throw new BiteError('invalid_params', 'Name a tag to add or to remove.');
    const { path, tags: before = [] } = await findItem(input.path, context);
    const unwanted = remove.map(nameKey);
    const after = [...before, ...add].filter(
      (name, at, all) => !unwanted.includes(nameKey(name)) && all.map(nameKey).indexOf(nameKey(name)) === at,
    );
    return { data: { path, before, after }, summary: `Tag ${path}`, preview: { path, would_have_tags: after } };
  },
  commit: retag,
  undo: {
    async plan({ data: { path, before, after } }, context) {
      if (!areSame((await findItem(path, context)).tags, after)) throw changedSince(path);
      return { data: { path, before: after, after: before }, summary: `Restore the tags of ${path}` };
    },
    commit: retag,
  },
});
