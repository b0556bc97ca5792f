import type { Table } from '@lancedb/lancedb';
import type { Catalog } from '../store/catalog.ts';
import type { Expression } from '../text/query.ts';
import { compile } from './compile.ts';
import { connect, type Lance, loadLance } from './lance.ts';
import { readMap, type SegmentMap } from './list.ts';
import { type Matches, scoreOf } from './matches.ts';
import { rowsWith } from './vocabulary.ts';

/** One segment, open for searching. Only row ids and scores come from LanceDB: fetching rows costs thrice the search. */
export class Segment {
  readonly #lance: Lance;
  readonly #table: Table;
  readonly #map: SegmentMap;
  readonly #rows: number;

  static async open(catalog: Catalog, name: string): Promise<Segment> {
    const table = await (await connect(catalog.layout.segments)).openTable(name);
    return new Segment(await loadLance(), table, readMap(catalog, name));
  }

  private constructor(lance: Lance, table: Table, map: SegmentMap) {
    this.#lance = lance;
    this.#table = table;
    this.#map = map;
    this.#rows = map.docs.reduce((sum, rows) => sum + rows.length, 0);
  }

  has(term: string): boolean {
    return rowsWith(this.#map, term) > 0;
  }

  /** Adds the best `depth` rows that match. */
  async match(expression: Expression, depth: number, matches: Matches): Promise<void> {
    const compiled = compile(expression, this.#map, this.#rows, this.#lance);
    if (!compiled) return;
    const limit = Math.min(depth, this.#rows);
    const query = this.#table.query().fullTextSearch(compiled.query).select(['_score']).withRowId().limit(limit);
    let [count, weakest] = [0, Infinity];
    for (const batch of (await query.fastSearch().toArrow({ maxBatchLength: limit })).batches) {
      const scores = batch.getChild('_score')?.toArray() as Float32Array;
      const ids = batch.getChild('_rowid')?.toArray() as BigUint64Array;
      // A row id is the row's place in its fragment, then the fragment's number.
      const halves = new Uint32Array(ids.buffer, ids.byteOffset, ids.length * 2);
      for (let row = 0; row < scores.length; row++) {
        const doc = this.#map.docs[halves[row * 2 + 1] ?? 0]?.[halves[row * 2] ?? 0];
        if (doc === undefined) throw new Error('A segment has a row that its map lacks.');
        const strength = (scores[row] ?? 0) / compiled.weight;
        matches.add(Math.abs(doc), Math.max(1, scoreOf(strength, doc < 0)));
        weakest = Math.min(weakest, strength);
      }
      count += scores.length;
    }
    if (count === depth) matches.floor = Math.max(matches.floor, scoreOf(weakest, false));
    matches.narrowed ||= compiled.narrowed;
  }
}
