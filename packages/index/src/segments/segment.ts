import type { Catalog } from '../store/catalog.ts';
import type { Expression } from '../text/query.ts';
import { compile } from './compile.ts';
import { type NativeTable, openTable } from './lance.ts';
import { readMap, type SegmentInfo, type SegmentMap } from './list.ts';
import { type Matches, scoreOf } from './matches.ts';
import { readScoredRows } from './scored-rows.ts';
import { rowsWith } from './vocabulary.ts';

/** One segment, open for searching. Only row ids and scores come from LanceDB: fetching rows costs thrice the search. */
export class Segment {
  readonly #opening: Promise<NativeTable>;
  readonly #map: SegmentMap;
  readonly #rows: number;
  /** An item with a quotation has two. */
  readonly #rowsPerDoc: number;
  #table: NativeTable | undefined;

  constructor(catalog: Catalog, { name, docs }: SegmentInfo) {
    this.#opening = openTable(catalog.layout.segments, name);
    // A failure is thrown by the first `match` that needs the table.
    this.#opening.catch(() => {});
    const map = readMap(catalog, name);
    this.#map = map;
    this.#rows = map.docs.reduce((sum, rows) => sum + rows.length, 0);
    this.#rowsPerDoc = this.#rows / docs;
  }

  frequency(term: string): number {
    return rowsWith(this.#map, term);
  }

  /** Adds the best rows that match, enough of them for about `depth` docs. */
  async match(expression: Expression, depth: number, matches: Matches): Promise<void> {
    const compiled = compile(expression, this.#map, this.#rows);
    if (!compiled) return;
    const wanted = Math.ceil(depth * this.#rowsPerDoc);
    const limit = Math.min(wanted, compiled.mostRows);
    this.#table ??= await this.#opening;
    const query = this.#table.query();
    query.fullTextSearch({ query: compiled.query });
    query.selectColumns(['_score']);
    query.withRowId();
    query.fastSearch();
    query.limit(limit);
    const batches = await query.execute(limit);
    let [count, weakest] = [0, Infinity];
    // Each `next` is a trip to another thread, so the last is not made just to hear that nothing is left.
    while (count < limit) {
      const batch = await batches.next();
      if (!batch) break;
      const { scores, ids } = readScoredRows(batch);
      for (let row = 0; row < scores.length; row++) {
        const doc = this.#map.docs[ids[row * 2 + 1] ?? 0]?.[ids[row * 2] ?? 0];
        if (doc === undefined) throw new Error('A segment has a row that its map lacks.');
        const strength = (scores[row] ?? 0) / compiled.weight;
        matches.add(Math.abs(doc), Math.max(1, scoreOf(strength, doc < 0)));
        weakest = Math.min(weakest, strength);
      }
      count += scores.length;
    }
    if (count === wanted) matches.floor = Math.max(matches.floor, scoreOf(weakest, false));
    matches.narrowed ||= compiled.narrowed;
  }
}
