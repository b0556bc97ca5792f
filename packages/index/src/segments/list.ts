import { deserialize, serialize } from 'node:v8';
import type { Catalog } from '../store/catalog.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface Range {
  first: number;
  last: number;
}

export interface SegmentInfo extends Range {
  name: string;
  docs: number;
  /** Characters of text. */
  size: number;
  /** When its build began: it holds nothing that was deleted before. */
  builtAt: number;
  /** How many of its docs have left the catalog since. */
  dead: number;
  broken: number;
}

/** What lets a search use a segment without fetching a row from it. */
export interface SegmentMap extends Vocabulary {
  /** For each fragment, the doc of each row. A row that includes the quotation has the negative number. */
  docs: Int32Array[];
}

export const listSegments = (catalog: Catalog): SegmentInfo[] =>
  catalog.remember('segments', () => catalog.all<SegmentInfo>('SELECT * FROM segments ORDER BY first'));

/** Docs above this number are in no segment yet. */
export const sealedUpTo = (segments: readonly SegmentInfo[]): number => segments.at(-1)?.last ?? 0;

export const readMap = (catalog: Catalog, name: string): SegmentMap =>
  deserialize(catalog.read(() => catalog.value<Uint8Array>('SELECT map FROM segment_maps WHERE name = ?', name)));

/** One transaction swaps the new segment for those whose range it covers. An empty one only removes them. */
export function replaceSegments(catalog: Catalog, built: Omit<SegmentInfo, 'dead' | 'broken'>, map: SegmentMap): void {
  const { name, first, last, docs, size, builtAt } = built;
  const packed = serialize(map);
  catalog.write(() => {
    catalog.sql('DELETE FROM segments WHERE first BETWEEN ? AND ?').run(first, last);
    if (docs === 0) return;
    const dead = docs - catalog.value<number>('SELECT count(*) FROM items WHERE doc BETWEEN ? AND ?', first, last);
    catalog
      .sql('INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, 0)')
      .run(name, first, last, docs, size, builtAt, dead);
    catalog.sql('INSERT INTO segment_maps VALUES (?, ?)').run(name, packed);
  });
}

export function markBroken(catalog: Catalog, name: string): void {
  const { changes } = catalog.write(() => catalog.sql('UPDATE segments SET broken = 1 WHERE name = ?').run(name));
  if (changes > 0) catalog.report('A part of the index was damaged, and is being built again.', { damage: true });
}
