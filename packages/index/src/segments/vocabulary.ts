/** A segment's terms in order, each with a space on both sides, and how many rows hold each. */
export interface Vocabulary {
  terms: string;
  starts: Uint32Array;
  counts: Uint32Array;
}

export class TermCounter {
  readonly #seen = new Map<string, { count: number; lastRow: number }>();
  #row = 0;

  add(terms: string): void {
    const row = ++this.#row;
    for (const term of terms.split(' ')) {
      const entry = this.#seen.get(term);
      if (!entry) this.#seen.set(term, { count: 1, lastRow: row });
      else if (entry.lastRow !== row) {
        entry.count++;
        entry.lastRow = row;
      }
    }
  }

  finish(): Vocabulary {
    this.#seen.delete('');
    const terms = [...this.#seen.keys()].sort();
    let start = 1;
    return {
      terms: ` ${terms.join(' ')} `,
      starts: Uint32Array.from(terms, (term) => (start += term.length + 1) - term.length - 1),
      counts: Uint32Array.from(terms, (term) => this.#seen.get(term)?.count ?? 0),
    };
  }
}

export function rowsWith({ terms, starts, counts }: Vocabulary, wanted: string): number {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const term = terms.slice(starts[middle], terms.indexOf(' ', starts[middle]));
    if (term === wanted) return counts[middle] ?? 0;
    if (term < wanted) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** The terms of a spaced text in which the global `pattern` is found. */
export function termsLike(terms: string, pattern: RegExp): string[] {
  const found: string[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(terms); match; match = pattern.exec(terms)) {
    const start = terms.lastIndexOf(' ', match.index) + 1;
    pattern.lastIndex = terms.indexOf(' ', start);
    found.push(terms.slice(start, pattern.lastIndex));
  }
  return found;
}
