import type { Catalog } from '../store/catalog.ts';
import { perCatalog } from '../store/per-catalog.ts';
import type { Expression } from '../text/query.ts';
import { listSegments, markBroken, type SegmentInfo, sealedUpTo } from './list.ts';
import { Matches } from './matches.ts';
import { Segment } from './segment.ts';
import { Tail } from './tail.ts';

/** What the segments of one moment gave. */
interface Findings {
  segments: readonly SegmentInfo[];
  matches: Matches;
  failed: string[];
}

const soundOf = (segments: readonly SegmentInfo[]): SegmentInfo[] => segments.filter(({ broken }) => !broken);
const namesOf = (segments: readonly SegmentInfo[]): string[] => soundOf(segments).map(({ name }) => name);

/** The segments and the tail of one catalog, searched as one. */
class Searcher {
  readonly #catalog: Catalog;
  readonly #tail: Tail;
  readonly #open = new Map<string, Segment>();
  readonly #begun = new WeakMap<Expression, { depth: number; segments: string; findings: Promise<Findings> }>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
    this.#tail = new Tail(catalog);
  }

  /** Lets LanceDB's threads work on a coming `match` while the apps are asked what is new. */
  begin(expression: Expression, depth: number): void {
    const segments = listSegments(this.#catalog);
    const findings = this.#ask(segments, expression, depth);
    this.#begun.set(expression, { depth, segments: namesOf(segments).join(), findings });
  }

  /**
   * Finds the best `depth` of each segment. `use` then runs in the same read of the catalog as the scan
   * of the tail, so an item that was edited meanwhile is there under one of its two doc numbers.
   */
  async match<T>(expression: Expression, sources: number[], depth: number, use: (matches: Matches) => T): Promise<T> {
    const catalog = this.#catalog;
    for (let attempt = 0; ; attempt++) {
      const current = listSegments(catalog);
      const begun = this.#begun.get(expression);
      this.#begun.delete(expression);
      const isBegun = begun?.depth === depth && begun.segments === namesOf(current).join();
      const { segments, matches, failed } = await (isBegun ? begun.findings : this.#ask(current, expression, depth));
      if (failed.length === 0) {
        return catalog.read(() => {
          this.#tail.match(expression, sources, sealedUpTo(segments), matches);
          return use(matches);
        });
      }
      // Most likely upkeep has replaced it. One that is still listed and fails again is damaged.
      if (attempt > 0) for (const name of failed) markBroken(catalog, name);
    }
  }

  /** How many items have the term, of those that the last search looked at. */
  frequency(term: string): number {
    return [this.#tail, ...this.#open.values()].reduce((sum, part) => sum + part.frequency(term), 0);
  }

  async #ask(segments: readonly SegmentInfo[], expression: Expression, depth: number): Promise<Findings> {
    const names = namesOf(segments);
    // Dropped, not closed: a search under way may still be using it.
    for (const name of this.#open.keys()) if (!names.includes(name)) this.#open.delete(name);
    const matches = new Matches();
    const outcomes = await Promise.allSettled(
      soundOf(segments).map(async (info) => {
        const segment = this.#open.get(info.name) ?? new Segment(this.#catalog, info);
        this.#open.set(info.name, segment);
        await segment.match(expression, depth, matches);
      }),
    );
    const failed = names.filter((_name, place) => outcomes[place]?.status === 'rejected');
    for (const name of failed) this.#open.delete(name);
    return { segments, matches, failed };
  }
}

export const searcherOf: (catalog: Catalog) => Searcher = perCatalog((catalog) => new Searcher(catalog));
