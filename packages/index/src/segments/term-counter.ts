import { randomInt } from 'node:crypto';
import type { Vocabulary } from './vocabulary.ts';

const SPACE = 32;
/** The numbers of one slot. A term is known by its two hashes, which together have 64 bits. */
const [HASH, CHECK, COUNT, LAST_ROW, SLOT] = [0, 1, 2, 3, 4];

/**
 * Counts the rows that hold each term. A build passes it every word of every item, and cutting each
 * out for a `Map` took five times as long as this hash table does.
 */
export class TermCounter {
  readonly #seed = randomInt(2 ** 31);
  readonly #terms: { term: string; hash: number; check: number }[] = [];
  #slots = new Int32Array(SLOT << 12);
  #row = 0;

  /** Takes terms that each have one space before and after. */
  add(terms: string): void {
    const row = ++this.#row;
    for (let start = 1, end = 1; end < terms.length; start = ++end) {
      let hash = this.#seed;
      let check = hash;
      for (let code = terms.charCodeAt(end); code > SPACE; code = terms.charCodeAt(++end)) {
        hash = Math.imul(hash ^ code, 0x01000193);
        check = Math.imul((check ^ (check >>> 15)) + code, 0x5bd1e995);
      }
      const slots = this.#slots;
      const at = slotOf(slots, hash, check);
      if (slots[at + LAST_ROW] === row) continue;
      const count = slots[at + COUNT] as number;
      slots[at + LAST_ROW] = row;
      slots[at + COUNT] = count + 1;
      if (count === 0) this.#name(at, terms.slice(start, end), hash, check);
    }
  }

  finish(): Vocabulary {
    const slots = this.#slots;
    const counts = new Map<string, number>();
    for (const { term, hash, check } of this.#terms)
      counts.set(term, slots[slotOf(slots, hash, check) + COUNT] as number);
    const sorted = [...counts.keys()].sort();
    const starts = new Uint32Array(sorted.length);
    sorted.reduce((start, term, place) => (starts[place] = start) + term.length + 1, 1);
    return {
      terms: ` ${sorted.join(' ')} `,
      starts,
      counts: new Uint32Array(sorted.map((term) => counts.get(term) ?? 0)),
    };
  }

  #name(at: number, slice: string, hash: number, check: number): void {
    const old = this.#slots;
    old[at + HASH] = hash;
    old[at + CHECK] = check;
    // A copy, since a slice would keep its whole text in memory.
    this.#terms.push({ term: Buffer.from(slice).toString(), hash, check });
    if (this.#terms.length * SLOT * 2 < old.length) return;
    this.#slots = new Int32Array(old.length * 2);
    for (const term of this.#terms) {
      const from = slotOf(old, term.hash, term.check);
      this.#slots.set(old.subarray(from, from + SLOT), slotOf(this.#slots, term.hash, term.check));
    }
  }
}

/** Where these hashes are, or else the free slot where they belong. */
function slotOf(slots: Int32Array, hash: number, check: number): number {
  const mask = slots.length - 1;
  let at = ((check >>> 8) * SLOT) & mask;
  while (slots[at + COUNT] !== 0 && (slots[at + HASH] !== hash || slots[at + CHECK] !== check)) at = (at + SLOT) & mask;
  return at;
}
