import { fold } from '@bite/kit/fold';

/** Each run of this many characters sets one bit of a text's sieve. */
const RUN = 4;
const BITS_PER_CHARACTER = 4;

function hashAt(text: string, at: number): number {
  let hash = 0;
  for (let next = at; next < at + RUN; next++) hash = Math.imul(hash + text.charCodeAt(next), 0x9e3779b1);
  return hash >>> 8;
}

/** A word or a phrase to look for, folded. */
export class Term {
  readonly text: string;
  readonly hashes: number[];

  constructor(folded: string) {
    this.text = folded;
    this.hashes = Array.from({ length: folded.length - RUN + 1 }, (_, at) => hashAt(folded, at));
  }
}

/** A folded text behind a Bloom filter, which rules out most notes without a look at their text. */
export class Searchable {
  readonly #folded: string;
  readonly #sieve: Int32Array;

  constructor(text: string) {
    const folded = fold(text);
    const sieve = new Int32Array(Math.ceil((folded.length * BITS_PER_CHARACTER + 1) / 32));
    for (let at = 0; at + RUN <= folded.length; at++) {
      const hash = hashAt(folded, at);
      (sieve[(hash >>> 5) % sieve.length] as number) |= 1 << hash;
    }
    this.#folded = folded;
    this.#sieve = sieve;
  }

  has({ text, hashes }: Term): boolean {
    const sieve = this.#sieve;
    for (const hash of hashes) if (((sieve[(hash >>> 5) % sieve.length] ?? 0) & (1 << hash)) === 0) return false;
    return this.#folded.includes(text);
  }
}
