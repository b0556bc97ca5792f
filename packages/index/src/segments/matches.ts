export const TOP_SCORE = 1_000_000;

/**
 * A whole number that compares across segments and the tail. `strength` is BM25 without the weight of
 * rare words, which each segment would judge differently. A match that needs a quotation is below all others.
 */
export const scoreOf = (strength: number, quoted: boolean): number =>
  Math.ceil((((quoted ? 0 : 1) + strength / (1 + strength)) / 2) * TOP_SCORE);

/** The docs that match an expression, gathered from every part of the index. */
export class Matches {
  readonly scores = new Map<number, number>();
  /** A part stopped at this score, so matches at or below it may be missing. */
  floor = 0;
  /** A pattern stood for too many words, and only the commonest were tried. */
  narrowed = false;

  add(doc: number, score: number): void {
    if (score > (this.scores.get(doc) ?? 0)) this.scores.set(doc, score);
  }
}
