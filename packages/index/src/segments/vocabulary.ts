/** A segment's terms in order, each with a space on both sides, and how many rows hold each. */
export interface Vocabulary {
  terms: string;
  starts: Uint32Array;
  counts: Uint32Array;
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
