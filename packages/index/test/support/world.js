// Random items and queries, and the plain scan that a search must equal.
import { Random } from '../../../sandbox/src/random.ts';

const WORDS = ['alba', 'brim', 'cord', 'dune', 'elm', 'fern', 'grain', 'hull', 'iron', 'ironwork', 'kelp', 'loam'];
export const FOLDERS = { 'f-inbox': 'a-home', 'f-results': 'a-home', 'f-desk': 'a-work', 'f-odd': 'a-work' };

export class World {
  items = new Map();
  forgotten = new Set();
  #made = 0;

  constructor(seed) {
    this.random = new Random(seed);
  }

  #words(count) {
    return Array.from({ length: count }, () => this.random.pick(WORDS));
  }

  #placing() {
    const folder = this.random.pick(Object.keys(FOLDERS));
    return { account: FOLDERS[folder], containers: [folder] };
  }

  add(count) {
    for (let n = 0; n < count; n++) {
      const id = `item-${this.#made++}`;
      const body = this.#words(this.random.int(1, 9)).join(' ');
      const date = this.random.int(0, 1e6) * 1e5 + this.#made;
      this.items.set(id, { id, body, date, unread: this.random.chance(0.5), ...this.#placing() });
    }
  }

  /** Adds, edits, marks, moves or deletes up to `most` items. */
  change(most) {
    const { random, items } = this;
    const edits = [
      () => this.add(1),
      (item) => Object.assign(item, { body: this.#words(random.int(1, 9)).join(' ') }),
      (item) => Object.assign(item, { unread: !item.unread }),
      (item) => Object.assign(item, this.#placing()),
      (item) => items.delete(item.id),
    ];
    for (let count = random.int(1, most); count > 0; count--) random.pick(edits)(random.pick([...items.values()]));
  }

  /** The arguments of a search, and the ids that it must find, newest first. */
  question() {
    const [a, b, c] = this.#words(3);
    const [query, matches] = this.random.pick([
      [`"${a}"`, (has) => has(a)],
      [`"${a}" "${b}"`, (has) => has(a) && has(b)],
      [`"${a} ${b}"`, (has) => has(`${a} ${b}`)],
      [`"${a}" -${b}`, (has) => has(a) && !has(b)],
      [`"${a} ${b}" OR "${c}" -"${c} ${a}"`, (has) => (has(`${a} ${b}`) || has(c)) && !has(`${c} ${a}`)],
      [`iro* "${a}"`, (has) => (has('iron') || has('ironwork')) && has(a)],
    ]);
    const [filter, passes] = this.random.pick([
      [{}, () => true],
      [{ unread: true }, (item) => item.unread],
      [{ account: 'Work' }, (item) => item.account === 'a-work'],
      [{ container: 'Results' }, (item) => item.containers[0] === 'f-results'],
    ]);
    const found = this.indexable().filter(
      (item) => passes(item) && matches((text) => ` ${item.body} `.includes(` ${text} `)),
    );
    return { input: { query, ...filter }, ids: found.map(({ id }) => id) };
  }

  indexable() {
    return [...this.items.values()]
      .filter((item) => !this.forgotten.has(item.containers[0]))
      .sort((a, b) => b.date - a.date);
  }
}

/** Every page of a search, or undefined if the index said that it is still at work. */
export async function allIds(bite, input) {
  const ids = [];
  for (let cursor, truncated = true; truncated; ) {
    const page = await bite.call('search', { limit: 200, ...input, cursor });
    if (page.coverage[0].state !== 'live') return undefined;
    ids.push(...page.hits.map(({ id }) => id));
    ({ next_cursor: cursor, truncated } = page);
  }
  return ids;
}

/** Kills a worker of this bite's own, by its id. False if it had already ended. */
export function kill({ pid }) {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}
