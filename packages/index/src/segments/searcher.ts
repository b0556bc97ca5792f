import type { Catalog } from '../store/catalog.ts';
import { perCatalog } from '../store/per-catalog.ts';
import type { Expression } from '../text/query.ts';
import { listSegments, markBroken, sealedUpTo } from './list.ts';
import { Matches } from './matches.ts';
import { Segment } from './segment.ts';
import { Tail } from './tail.ts';

/** The segments and the tail of one catalog, searched as one. */
class Searcher {
  readonly #catalog: Catalog;
  readonly #tail: Tail;
  readonly #open = new Map<string, Promise<Segment>>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
    this.#tail = new Tail(catalog);
  }

  /**
   * Finds the best `depth` of each segment. `use` then runs in the same read of the catalog as the scan
   * of the tail, so an item that was edited meanwhile is there under one of its two doc numbers.
   */
  async match<T>(expression: Expression, sources: number[], depth: number, use: (matches: Matches) => T): Promise<T> {
    const catalog = this.#catalog;
    for (let attempt = 0; ; attempt++) {
      const segments = listSegments(catalog);
      const names = segments.filter(({ broken }) => !broken).map(({ name }) => name);
      // Dropped, not closed: a search under way may still be using it.
      for (const name of this.#open.keys()) if (!names.includes(name)) this.#open.delete(name);
      const matches = new Matches();
      const outcomes = await Promise.allSettled(
        names.map(async (name) => (await this.#segment(name)).match(expression, depth, matches)),
      );
      const failed = names.filter((_name, place) => outcomes[place]?.status === 'rejected');
      if (failed.length === 0) {
        return catalog.read(() => {
          this.#tail.match(expression, sources, sealedUpTo(segments), matches);
          return use(matches);
        });
      }
      // Most likely upkeep has replaced it. One that is still listed and fails again is damaged.
      for (const name of failed) {
        this.#open.delete(name);
        if (attempt > 0) markBroken(catalog, name);
      }
    }
  }

  /** Gives a function that says how often a term occurs in what the last search looked at. */
  async frequencies(): Promise<(term: string) => number> {
    const segments = await Promise.allSettled(this.#open.values());
    const parts = [this.#tail, ...segments.flatMap((segment) => (segment.status === 'fulfilled' ? segment.value : []))];
    return (term) => parts.reduce((sum, part) => sum + part.frequency(term), 0);
  }

  #segment(name: string): Promise<Segment> {
    const segment = this.#open.get(name) ?? Segment.open(this.#catalog, name);
    this.#open.set(name, segment);
    return segment;
  }
}

export const searcherOf: (catalog: Catalog) => Searcher = perCatalog((catalog) => new Searcher(catalog));
