// The app that upkeep.js indexes: made-up items, and a stream of changes of which a file says how many have happened.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { definePlugin } from '../dist/plugin.js';

const VOCABULARY = 200_000;
const BATCH = 1000;

export const word = (rank) => `w${rank.toString(36)}x`;
export const stateFile = (dataDir) => join(dataDir, 'stream.json');

const readState = ({ host }) => JSON.parse(readFileSync(stateFile(host.dataDir), 'utf8'));

/** The same seed gives the same text: about 2 KB of words in a Zipf distribution. */
function entity(number, seed, unread = false) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => ((state = Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const words = (count) => Array.from({ length: count }, () => word(Math.floor(VOCABULARY ** next()))).join(' ');
  const text = { title: words(5), body: words(20 + Math.floor(next() * 700)), people: [`${words(1)}@example.com`] };
  return { id: String(number), stamp: `${seed} ${unread}`, containers: [], date: number * 60_000, unread, ...text };
}

/** In turn an arrival, an edit, a mark and a deletion, each of another item. */
function change(step, count) {
  const number = (step * 7919) % count;
  const arrival = count + step;
  const upserts = [() => entity(arrival, arrival), () => entity(number, arrival), () => entity(number, number, true)];
  const upsert = upserts[step % 4];
  return upsert ? { upsert: [upsert()], remove: [] } : { upsert: [], remove: [String(number)] };
}

export default definePlugin({
  api: 1,
  name: 'stream',
  description: 'Made-up items that keep changing',
  tools: [],
  source: {
    openWith: 'stream_get',
    access: () => ({ route: 'store', live: true }),
    revision: (context) => String(readState(context).steps),
    async *crawl({ cursor }, context) {
      const { count, steps } = readState(context);
      for (let left = cursor === undefined ? count : 0; left > 0; left -= BATCH) {
        const upsert = Array.from({ length: Math.min(BATCH, left) }, (_, at) => entity(left - at - 1, left - at - 1));
        yield { upsert, remove: [], remaining: left - upsert.length };
      }
      for (let step = Number(cursor ?? 0); step < steps; step++) {
        yield { ...change(step, count), cursor: String(step + 1) };
      }
      yield { upsert: [], remove: [], cursor: String(steps) };
    },
  },
});
