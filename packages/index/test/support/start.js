import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { startBite } from 'bite/testing';
import { fileOf } from './toy.js';

const TOY = fileURLToPath(new URL('./toy.js', import.meta.url));
const ONLY_TOY = 'disabled_apps = ["calendar", "reminders", "mail", "notes", "contacts", "messages"]';

/** A bite whose only app is the toy. `beside` starts another process's view of the same data folder. */
export async function startToy(items = [], more = {}) {
  const library = mkdtempSync(join(tmpdir(), 'bite-library-'));
  mkdirSync(join(library, 'Mail'));
  const options = { library, pluginPaths: { toy: TOY }, config: ONLY_TOY };
  const first = await startBite(options);
  const others = [];
  const dress = (bite) => ({
    ...bite,
    folder: join(bite.host.stateDir, 'index.noindex'),
    configure: (toml) => bite.configure(toml.includes('disabled_apps') ? toml : `${ONLY_TOY}\n${toml}`),
    ids: async (query, filters) =>
      (await bite.call('search', { query, limit: 200, ...filters })).hits.map(({ id }) => id),
    rebuild: (input) => bite.call('index_rebuild', { ...input, wait: true }),
  });
  const toy = {
    ...dress(first),
    put(list, state = {}) {
      writeFileSync(`${fileOf(first.home)}.new`, JSON.stringify({ items: list, ...state }));
      renameSync(`${fileOf(first.home)}.new`, fileOf(first.home));
    },
    async beside(env) {
      others.push(await startBite({ ...options, home: first.home, env }));
      return dress(others.at(-1));
    },
    async close() {
      for (const bite of [...others, first]) await bite.close();
      rmSync(library, { recursive: true });
    },
  };
  toy.put(items, more);
  return toy;
}

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** Polls until `probe` gives something, which the test's own time limit bounds. */
export async function eventually(probe) {
  for (;;) {
    const value = await probe();
    if (value) return value;
    await sleep(40);
  }
}

export const filler = (count, prefix = 'filler') =>
  Array.from({ length: count }, (_, at) => ({ id: `${prefix}-${at}`, body: `plain ${prefix} number ${at}`, date: at }));

/** The index's files that hold the text. Another process reads them, since closing a database's file drops our locks on it. */
export function filesHolding({ folder }, text) {
  const { stdout } = spawnSync('grep', ['-rlaiF', '--', text, folder], { encoding: 'utf8' });
  return stdout.split('\n').filter(Boolean);
}

export const segmentsOf = ({ folder }) => readdirSync(join(folder, 'segments'));

export const jobsOf = (toy) => toy.context('index').jobs;

/** Waits until no job is running. */
export const settle = (toy) =>
  eventually(() =>
    jobsOf(toy)
      .list()
      .every(({ state }) => state !== 'running'),
  );
