import { DAY_MS } from '@bite/kit/dates';
import type { Catalog } from '../store/catalog.ts';
import { listSegments, type Range, type SegmentInfo, sealedUpTo } from './list.ts';

/** How many docs of one source a search scans outside the segments. */
export const MOST_SCANNED = 750;
/** A longer tail slows searches enough to be worth a worker's start. */
const LONGEST_TAIL = { docs: 150, size: 300_000 };
/** Building a segment takes memory in proportion to these. */
const LARGEST_SEGMENT = { docs: 350_000, size: 250_000_000 };
/** Each segment costs a search the same, so one this small is always built again with the tail. */
const SMALL_SEGMENT_SIZE = 32_000_000;
const MERGE_RATIO = 4;
const MOST_DEAD_SHARE = 0.2;

interface Extent {
  docs: number;
  size: number;
}

export const lastErasure = (catalog: Catalog): { erasure: number; at: number } | undefined =>
  catalog.remember('erasure', () =>
    catalog.all<{ erasure: number; at: number }>('SELECT * FROM erasures ORDER BY erasure DESC LIMIT 1'),
  )[0];

/** A segment to build again: it is damaged, or holds deleted text that is much, old, or asked to go. */
export function staleSegment(catalog: Catalog): SegmentInfo | undefined {
  const eraseUpTo = Math.max(lastErasure(catalog)?.at ?? 0, Date.now() - DAY_MS);
  return listSegments(catalog).find(
    ({ broken, dead, docs, builtAt }) =>
      broken || (dead > 0 && builtAt <= eraseUpTo) || dead > Math.max(docs * MOST_DEAD_SHARE, LONGEST_TAIL.docs),
  );
}

export function tailIsLong(catalog: Catalog): boolean {
  return catalog.remember('tail is long', () => {
    const sql = 'SELECT count(*) > ?2 OR total(size) > ?3 FROM (SELECT size FROM items WHERE doc > ?1 LIMIT ?2 + 1)';
    return catalog.value(sql, sealedUpTo(listSegments(catalog)), LONGEST_TAIL.docs, LONGEST_TAIL.size) === 1;
  });
}

export const upkeepIsDue = (catalog: Catalog): boolean =>
  catalog.read(() => tailIsLong(catalog) || lastErasure(catalog) !== undefined || staleSegment(catalog) !== undefined);

/** How many items of a source no search can find by their words yet. */
export function countUnsearchable(catalog: Catalog, source: number): number {
  return catalog.remember(`unsearchable ${source}`, () => {
    const segments = listSegments(catalog);
    const count = (first: number, last: number): number =>
      catalog.value('SELECT count(*) FROM items WHERE source = ? AND doc BETWEEN ? AND ?', source, first, last);
    const beyondScan = Math.max(0, count(sealedUpTo(segments) + 1, Number.MAX_SAFE_INTEGER) - MOST_SCANNED);
    return segments.reduce((sum, { broken, first, last }) => sum + (broken ? count(first, last) : 0), beyondScan);
  });
}

/** The tail up to doc `upTo`, or as much as a segment holds, with the segments before it that are small beside it. */
export function rangeToSeal(catalog: Catalog, upTo: number): Range | undefined {
  return catalog.read(() => {
    const segments = listSegments(catalog);
    let first = sealedUpTo(segments) + 1;
    const [tail] = catalog.all<Extent & { last: number | null }>(
      `SELECT count(*) AS docs, max(reach) AS size, max(doc) AS last FROM (
         SELECT doc, sum(size) OVER (ORDER BY doc) AS reach FROM items WHERE doc BETWEEN ? AND ? LIMIT ?
       ) WHERE reach <= ?`,
      first,
      upTo,
      LARGEST_SEGMENT.docs,
      LARGEST_SEGMENT.size,
    );
    if (!tail?.last) return undefined;
    let { docs, size } = tail;
    for (const previous of segments.toReversed()) {
      const isSmall = previous.size <= Math.max(size * MERGE_RATIO, SMALL_SEGMENT_SIZE);
      docs += previous.docs - previous.dead;
      size += previous.size;
      if (!isSmall || docs > LARGEST_SEGMENT.docs || size > LARGEST_SEGMENT.size) break;
      first = previous.first;
    }
    return { first, last: tail.last };
  });
}
