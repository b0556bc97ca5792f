// An app over a JSON file, so that every process sees the same items. TOY_ROUTE stands in for disk access.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BiteError, definePlugin, reconcile, writeTool, z } from '../../../../dist/plugin.js';

const home = { kind: 'account', id: 'a-home', name: 'Home' };
const work = { kind: 'account', id: 'a-work', name: 'Work' };
const folder = (id, name, parent) => ({ kind: 'folder', id, name, parent });
const clinic = folder('f-clinic', 'Clinic', home);
export const PLACES = [
  home,
  work,
  folder('f-inbox', 'Inbox', home),
  clinic,
  folder('f-results', 'Results', clinic),
  folder('f-trash', 'Trash', home),
  folder('f-desk', 'Inbox', work),
  folder('f-odd', 'O\'Brien\\ %_" OR 1=1', work),
];

const CONTACTS = [
  { id: 'c1', name: 'Anna Weber', handles: ['anna@example.com', 'a.weber@example.org', '(415) 555-0123'] },
  { id: 'c2', name: 'Anna Lind', handles: ['lind@example.com'] },
];

export const fileOf = (dataDir) => join(dataDir, 'toy.json');

const read = ({ host }) =>
  existsSync(fileOf(host.dataDir)) ? JSON.parse(readFileSync(fileOf(host.dataDir), 'utf8')) : { items: [] };

function toEntity(item) {
  const entity = { account: 'a-home', containers: ['f-inbox'], title: '', body: '', people: [], ...item };
  return { ...entity, stamp: createHash('sha1').update(JSON.stringify(entity)).digest('base64url') };
}

const add = writeTool({
  name: 'toy_add',
  description: 'Tells the index of an item, as a scripted app does after a write.',
  effect: 'create',
  changes: 'local',
  input: z.object({ id: z.string(), body: z.string() }),
  output: z.object({}),
  plan: (data) => ({ data, summary: 'Add', preview: {} }),
  commit: (item, context) => context.ingest({ upsert: [toEntity(item)], remove: [] }).then(() => ({})),
});

export default definePlugin({
  api: 1,
  name: 'toy',
  description: 'Made-up items',
  tools: [add],
  places: () => PLACES,
  setup(host) {
    host.hooks.findPeople.tap('toy', (who) =>
      CONTACTS.filter(({ name, handles }) => name.toLowerCase().includes(who.toLowerCase()) || handles.includes(who)),
    );
  },
  source: {
    openWith: 'toy_get',
    access({ host }) {
      const route = host.env.TOY_ROUTE ?? 'store';
      if (route === 'none') throw new BiteError('permission_denied', 'Toy is closed.', { fix: 'Open it.' });
      return { route, live: route === 'store' };
    },
    revision(context) {
      const stats = statSync(fileOf(context.host.dataDir), { bigint: true, throwIfNoEntry: false });
      return `${stats?.ino} ${stats?.mtimeNs} ${stats?.size}`;
    },
    async *crawl(request, context) {
      const { items, failure, isClosed, pauseMs = 0, stallAfter, batchSize } = read(context);
      if (isClosed) throw new BiteError('app_not_running', 'Toy is not running.');
      if (failure) throw new BiteError('permission_denied', failure);
      const visible = new Set((await context.visible(PLACES)).map(({ id }) => id));
      const entities = items
        .filter((item) => !item.storeOnly || context.host.env.TOY_ROUTE === undefined)
        .map((item) => toEntity(request.options.noBody ? { ...item, body: '', bodyMissing: true } : item))
        .filter(({ containers }) => containers.every((id) => visible.has(id)))
        .sort((a, b) => (b.date ?? 0) - (a.date ?? 0));
      let loads = 0;
      const pause = (ms) => sleep(ms, undefined, { signal: context.signal });
      const load = async (batch) => {
        if (loads++ >= stallAfter) while (read(context).stallAfter !== undefined) await pause(20);
        return pause(pauseMs).then(() => batch);
      };
      yield* reconcile({ items: entities, known: await request.known(), load, batchSize });
    },
    async untilOpen(context) {
      while (read(context).isClosed) await sleep(20, undefined, { signal: context.signal });
      return true;
    },
    verify(ids, context) {
      const items = read(context).items.filter(({ id, vanished }) => ids.includes(id) && !vanished);
      return new Map(items.map(({ id }) => [id, {}]));
    },
    locate: ({ id }, offset) => ({ id, offset }),
  },
});
