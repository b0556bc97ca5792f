import type { Catalog } from './catalog.ts';

/** The placings of app ?1, through any route, in one of the places listed in ?2. */
const PLACINGS = `SELECT placing FROM placings JOIN sources USING (source) WHERE app = ?1 AND (
  account IN (SELECT value FROM json_each(?2))
  OR EXISTS (SELECT 1 FROM json_each(containers) WHERE value IN (SELECT value FROM json_each(?2))))`;
const SOURCES = 'SELECT source FROM sources WHERE app = ?1';

/** Without `places`, counts the whole app. */
export function countIn(catalog: Catalog, app: string, places?: readonly string[]): number {
  return catalog.read(() =>
    places
      ? catalog.value(`SELECT count(*) FROM items WHERE placing IN (${PLACINGS})`, app, JSON.stringify(places))
      : catalog.value(`SELECT count(*) FROM items WHERE source IN (${SOURCES})`, app),
  );
}

/** Inside a write. Makes upkeep clear the disk of all that has been deleted so far. */
export function requestErasure(catalog: Catalog): void {
  catalog.sql('INSERT INTO erasures (at) VALUES (?)').run(Date.now());
}

/** Inside a write. The stamps of forgotten items stay; of hidden ones, nothing does. */
export function erasePlaces(catalog: Catalog, app: string, places: ReadonlySet<string>, keepStamps: boolean): void {
  if (places.size === 0) return;
  const run = (sql: string): number => Number(catalog.sql(sql).run(app, JSON.stringify([...places])).changes);
  const items = `items WHERE placing IN (${PLACINGS})`;
  run(`${keepStamps ? 'UPDATE stamps SET doc = NULL' : 'DELETE FROM stamps'} WHERE doc IN (SELECT doc FROM ${items})`);
  run(`DELETE FROM ${items}`);
  // A placing outlives its items, so this also covers text that was deleted earlier and is still in a segment.
  if (run(`DELETE FROM placings WHERE placing IN (${PLACINGS})`) > 0) requestErasure(catalog);
}

/** Inside a write. */
export function eraseApp(catalog: Catalog, app: string): void {
  const removed = ['written', 'stamps', 'items', 'placings', 'sources'].map(
    (table) => catalog.sql(`DELETE FROM ${table} WHERE source IN (${SOURCES})`).run(app).changes,
  );
  if (removed.some(Boolean)) requestErasure(catalog);
}
