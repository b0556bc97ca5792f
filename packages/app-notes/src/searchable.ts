import { fold } from '@bite/kit/fold';

/** Each run of characters of these lengths sets a bit of a text's sieve. The long ones span the words of a phrase. */
const [SHORT_RUN, LONG_RUN] = [4, 8];
const BITS_PER_CHARACTER = 8;
/** Making a sieve costs as much as many searches of the text, and a command makes only a few. */
const SEARCHES_WITHOUT_SIEVE = 8;

function eachHash(text: string, visit: (hash: number) => void): void {
  for (let at = 0; at + SHORT_RUN <= text.length; at++) {
    let hash = 0;
    for (let length = 1; length <= LONG_RUN && at + length <= text.length; length++) {
      hash = Math.imul(hash + text.charCodeAt(at + length - 1), 0x9e3779b1);
      if (length === SHORT_RUN || length === LONG_RUN) visit(hash >>> 8);
    }
  }
}

function sieveOf(text: string): Int32Array {
  const sieve = new Int32Array(Math.floor((text.length * BITS_PER_CHARACTER) / 32) + 1);
  eachHash(text, (hash) => ((sieve[(hash >>> 5) % sieve.length] as number) |= 1 << hash));
  return sieve;
}

/** A word or a phrase to look for, folded. */
export class Term {
  readonly text: string;
  readonly hashes: number[] = [];

  constructor(folded: string) {
    this.text = folded;
    eachHash(folded, (hash) => this.hashes.push(hash));
  }
}

/** A folded text behind a Bloom filter, which rules out most notes without a look at their text. */
export class Searchable {
  readonly #folded: string;
  #sieve: Int32Array | undefined;
  #searches = 0;

  constructor(text: string) {
    this.#folded = fold(text);
  }

  has({ text, hashes }: Term): boolean {
    if (++this.#searches > SEARCHES_WITHOUT_SIEVE) {
      const sieve = (this.#sieve ??= sieveOf(this.#folded));
      for (const hash of hashes) if (((sieve[(hash >>> 5) % sieve.length] ?? 0) & (1 << hash)) === 0) return false;
    }
    return this.#folded.includes(text);
  }
}
