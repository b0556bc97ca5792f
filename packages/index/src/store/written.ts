// The items that bite has changed since a source's last crawl began. That crawl may hold an older reading of them.
// They are kept as digests, so that hiding an item leaves nothing to erase here.
import { type Batch, digest } from '@bite/host';
import type { Catalog } from './catalog.ts';

const hasWritten = (catalog: Catalog, source: number): boolean =>
  catalog.read(() => catalog.value('SELECT 1 FROM written WHERE source = ? LIMIT 1', source) === 1);

/** Inside a write. */
export function noteWritten(catalog: Catalog, source: number, { upsert, remove }: Batch): void {
  for (const id of [...upsert.map((entity) => entity.id), ...remove])
    catalog.sql('INSERT OR IGNORE INTO written VALUES (?, ?)').run(source, digest(id));
}

/** Inside a write. Gives what a crawl may still store of its batch. */
export function withoutWritten(catalog: Catalog, source: number, batch: Batch): Batch {
  if (!hasWritten(catalog, source)) return batch;
  const isOpen = (id: string): boolean =>
    catalog.value('SELECT 1 FROM written WHERE source = ? AND item = ?', source, digest(id)) === undefined;
  return { upsert: batch.upsert.filter(({ id }) => isOpen(id)), remove: batch.remove.filter(isOpen) };
}

/** For a crawl that is about to read the app, and so will see all of them as they are. */
export function clearWritten(catalog: Catalog, source: number): void {
  if (!hasWritten(catalog, source)) return;
  catalog.write(() => catalog.sql('DELETE FROM written WHERE source = ?').run(source));
}
