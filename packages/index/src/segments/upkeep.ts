import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Catalog } from '../store/catalog.ts';
import { waitForLock } from '../store/wait-for-lock.ts';
import { loadLance } from './lance.ts';
import { listSegments } from './list.ts';
import { lastErasure, rangeToSeal, staleSegment } from './policy.ts';

const MOST_FREE_SHARE = 0.2;

/** Removes replaced segments, and those that a killed build left unfinished. */
function sweep(catalog: Catalog): void {
  const { segments } = catalog.layout;
  const live = new Set(listSegments(catalog).map(({ name }) => `${name}.lance`));
  for (const entry of readdirSync(segments).filter((name) => !live.has(name))) {
    rmSync(join(segments, entry), { recursive: true, force: true });
  }
  catalog.layout.removeDiscarded();
}

const isSparse = (catalog: Catalog): boolean =>
  catalog.read(
    () => catalog.value<number>('PRAGMA freelist_count') > catalog.value<number>('PRAGMA page_count') * MOST_FREE_SHARE,
  );

async function tidy(catalog: Catalog, signal: AbortSignal): Promise<void> {
  const erasure = lastErasure(catalog)?.erasure;
  // A crawl may be adding docs faster than they are sealed.
  const upTo = catalog.read(() => catalog.value<number | null>('SELECT max(doc) FROM items')) ?? 0;
  let compacted = erasure !== undefined;
  for (;;) {
    sweep(catalog);
    const stale = staleSegment(catalog);
    const range = stale ?? rangeToSeal(catalog, upTo);
    if (!range) break;
    compacted ||= stale !== undefined;
    // This sets LanceDB up, or says why it is missing, before its JavaScript loads.
    loadLance();
    const { buildSegment } = await import('./build.ts');
    await buildSegment(catalog, { first: range.first, last: range.last }, signal);
  }
  if (compacted || isSparse(catalog)) catalog.vacuum();
  if (catalog.emptyLog() && erasure !== undefined) {
    catalog.write(() => catalog.sql('DELETE FROM erasures WHERE erasure <= ?').run(erasure));
  }
}

/** Seals the tail, builds stale segments again and clears the disk of what they held. One process at a time. */
export async function upkeep(catalog: Catalog, signal: AbortSignal): Promise<void> {
  const lock = await waitForLock(catalog.layout.lock('segments'), signal);
  try {
    await tidy(catalog, signal);
  } finally {
    lock.release();
  }
}
