// A plugin with one tool of each kind, over a JSON file, so that every process sees the same shelf.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BiteError, dateInput, defineJob, definePlugin, readTool, writeTool, z } from '../../../../dist/plugin.js';

const fileOf = (host) => join(host.dataDir, 'toy.json');
export const shelfOf = (host) =>
  existsSync(fileOf(host)) ? JSON.parse(readFileSync(fileOf(host), 'utf8')) : { items: [], sent: [], counted: [] };

function change(host, edit) {
  const shelf = shelfOf(host);
  edit(shelf);
  writeFileSync(fileOf(host), JSON.stringify(shelf));
}

const LISTS = [
  { kind: 'list', id: 'toy-open', name: 'Open Shelf' },
  { kind: 'list', id: 'toy-secret', name: 'Secret Drawer' },
];
const settings = z.object({ toy_colour: z.string().default('red') });

const echo = readTool({
  name: 'toy_echo',
  description: 'Says it back. Nothing else happens.',
  untrusted: true,
  input: z.object({
    text: z.string().optional(),
    count: z.int().min(1).max(200).default(20),
    loud: z.boolean().optional(),
    tags: z.array(z.string()).optional(),
    size: z.enum(['small', 'large']).optional(),
    when: dateInput.optional().describe('A day or a time.'),
    rule: z.object({ every: z.int(), until: dateInput.optional() }).optional(),
  }),
  output: z.object({ got: z.record(z.string(), z.unknown()), colour: z.string() }),
  cli: { args: ['text'], examples: ['hello --loud'], flagAliases: { tags: 'tag' } },
  run(input, context) {
    if (input.text === 'noisy') console.log('noise from a plugin');
    return { got: input, colour: context.settings(settings).toy_colour };
  },
});

const list = readTool({
  name: 'toy_list',
  description: 'Lists the shelf.',
  input: z.object({}),
  output: z.object({ items: z.array(z.object({ name: z.string() })), lists: z.array(z.string()) }),
  run: async (_input, context) => ({
    items: shelfOf(context.host).items.map((name) => ({ name })),
    lists: (await context.visible(LISTS)).map(({ name }) => name),
  }),
});

const slow = readTool({
  name: 'toy_slow',
  description: 'Reports progress, then waits to be cancelled.',
  input: z.object({ ms: z.int() }),
  output: z.object({}),
  async run({ ms }, context) {
    context.progress({ done: 1, total: 2 });
    await sleep(ms, undefined, { signal: context.signal }).catch(() => {
      change(context.host, (shelf) => shelf.items.push('cancelled'));
    });
    return {};
  },
});

const add = writeTool({
  name: 'toy_add',
  description: 'Adds an item.',
  effect: 'create',
  changes: 'apple',
  checkWith: 'toy_list',
  input: z.object({ name: z.string(), secret: z.boolean().optional() }),
  output: z.object({ added: z.string() }),
  cli: { args: ['name'] },
  plan: ({ name, secret }) => ({
    data: name,
    summary: `Add ${name}`,
    preview: { would_add: name },
    places: [LISTS[secret ? 1 : 0]],
  }),
  commit(name, { host }) {
    if (name === 'refused') throw new BiteError('conflict', 'The shelf is full.');
    change(host, (shelf) => shelf.items.push(name));
    if (name === 'crash') process.kill(process.pid, 'SIGKILL');
    return { added: name };
  },
  undo: {
    plan({ data: name }, { host }) {
      if (!shelfOf(host).items.includes(name)) throw new BiteError('conflict', `${name} has gone since.`);
      return { data: name, summary: `Take ${name} off`, losses: ['its dust'] };
    },
    commit: (name, { host }) => change(host, (shelf) => shelf.items.splice(shelf.items.lastIndexOf(name), 1)),
  },
});

const clear = writeTool({
  name: 'toy_clear',
  description: 'Removes the items that begin with a prefix.',
  effect: 'destroy',
  changes: 'apple',
  input: z.object({ prefix: z.string().default('') }),
  output: z.object({ removed: z.array(z.string()) }),
  plan({ prefix }, { host }) {
    const doomed = shelfOf(host).items.filter((name) => name.startsWith(prefix));
    // A plan cannot take the need to confirm away.
    return { data: doomed, summary: 'Clear', preview: { would_remove: doomed }, needsConfirm: false, places: LISTS };
  },
  commit(doomed, { host }) {
    change(host, (shelf) => (shelf.items = shelf.items.filter((name) => !doomed.includes(name))));
    return { removed: doomed };
  },
});

const send = writeTool({
  name: 'toy_send',
  description: 'Sends a text.',
  effect: 'send',
  changes: 'apple',
  checkWith: 'toy_list',
  input: z.object({ to: z.array(z.string()), text: z.string(), files: z.array(z.string()).optional() }),
  output: z.object({ sent: z.boolean() }),
  plan: ({ to, text, files }) => ({
    data: text,
    summary: 'Send',
    preview: { to },
    places: [LISTS[0]],
    outgoing: { recipients: to, text, files },
  }),
  commit(text, { host }) {
    change(host, (shelf) => shelf.sent.push(text));
    if (text === 'lost') throw new BiteError('timeout', 'No answer came.', { outcomeUnknown: true });
    return { sent: true };
  },
});

const counting = defineJob({
  name: 'toy-count',
  changes: 'apple',
  async run({ to, dieAt, pauseMs }, context) {
    for (let next = (context.checkpoint ?? 0) + 1; next <= to; next++) {
      change(context.host, (shelf) => shelf.counted.push(next));
      context.save(next);
      context.progress({ done: next, total: to });
      if (next === dieAt) process.kill(process.pid, 'SIGKILL');
      await sleep(pauseMs, undefined, { signal: context.signal });
    }
  },
});

const count = writeTool({
  name: 'toy_count',
  description: 'Counts in the background.',
  effect: 'update',
  changes: 'apple',
  input: z.object({ to: z.int(), die_at: z.int().optional(), pause_ms: z.int().default(0) }),
  output: z.object({ job: z.string(), state: z.string() }),
  plan: ({ to, die_at, pause_ms }) => ({
    data: { to, dieAt: die_at, pauseMs: pause_ms },
    summary: 'Count',
    preview: {},
  }),
  commit(input, { jobs }) {
    const { id, state } = jobs.start(counting, input, { key: 'one' });
    return { job: id, state };
  },
  afterWait: (result, { state }) => ({ ...result, state }),
});

export default definePlugin({
  api: 1,
  name: 'toy',
  description: 'A shelf',
  tools: [echo, list, slow, add, clear, send, count],
  settings,
  places: () => LISTS,
  jobs: [counting],
  resources: [{ uri: 'bite://toy/items', description: 'The shelf', tool: 'toy_list' }],
  prompts: [{ name: 'tidy', description: 'Tidy up', text: 'Tidy the shelf.' }],
});
