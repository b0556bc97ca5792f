// A plugin that keeps a list. `docs/plugins.md` in bite's folder shows how to reach a real app.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { definePlugin, readTool, writeTool, z } from 'bite/plugin';

const item = z.object({ id: z.string(), title: z.string() });
const stored = z.object({ version: z.literal(1), items: z.array(item) });

// The Mac and the sandbox each have a state folder of their own.
const fileOf = ({ host }) => join(host.stateDir, 'plugin-sample.json');
const load = (context) =>
  existsSync(fileOf(context)) ? stored.parse(JSON.parse(readFileSync(fileOf(context), 'utf8'))).items : [];
const save = (context, items) => writeFileSync(fileOf(context), JSON.stringify({ version: 1, items }));

const list = readTool({
  name: 'sample_list',
  description: 'Lists the items.',
  input: z.object({}),
  output: z.object({ items: z.array(item) }),
  cli: { examples: [''], columns: ['title', 'id'] },
  run: (_, context) => ({ items: load(context) }),
});

// A write is a plan, which only reads, and a commit. The host adds dry runs and repeat keys.
const add = writeTool({
  name: 'sample_add',
  description: 'Adds an item.',
  effect: 'create',
  changes: 'local',
  input: z.object({ title: z.string().min(1) }),
  output: z.object({ item }),
  cli: { args: ['title'], examples: ['"First item"'] },
  checkWith: 'sample_list',
  plan: ({ title }) => ({ data: { title }, summary: `Add "${title}"`, preview: { would_add: title } }),
  commit({ title }, context) {
    const added = { id: crypto.randomUUID(), title };
    save(context, [...load(context), added]);
    return { item: added };
  },
});

export default definePlugin({ api: 1, name: 'sample', description: 'A list of items', tools: [list, add] });
