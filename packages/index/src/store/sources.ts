import type { Catalog, Value } from './catalog.ts';

/** How far one app has been indexed through one route. */
export interface SourceState {
  source: number;
  app: string;
  route: string;
  cursor: string | null;
  /** The next crawl must do without the cursor, which would skip what was excluded and is now allowed. */
  restart: number;
  /** The items were read without their bodies. */
  noBody: number;
  /** The policy that the stored items obey. */
  policy: string;
  /** When a crawl last ran to its end. */
  crawledAt: number | null;
  /** There is more to do than a search should wait for. */
  backlog: number;
  remaining: number | null;
  damaged: number;
  /** Why the last crawl did not finish. No other starts by itself before `retryAt`. */
  stopped: string | null;
  retryAt: number;
  /** How many crawls in a row have failed. */
  failures: number;
}

export interface SourceName {
  app: string;
  route: string;
}

export const allSources = (catalog: Catalog): SourceState[] =>
  catalog.remember('sources', () => catalog.all<SourceState>('SELECT * FROM sources'));

export const findSource = (catalog: Catalog, { app, route }: SourceName): SourceState | undefined =>
  allSources(catalog).find((state) => state.app === app && state.route === route);

/** Inside a write. Adds the source if it is new. */
export function updateSource(catalog: Catalog, name: SourceName, changes: Partial<SourceState> = {}): SourceState {
  catalog.sql('INSERT OR IGNORE INTO sources (app, route) VALUES (?, ?)').run(name.app, name.route);
  const entries: [string, Value][] = Object.entries({ ...changes, app: name.app });
  const assignments = entries.map(([column]) => `${column} = ?`).join();
  return catalog
    .sql(`UPDATE sources SET ${assignments} WHERE app = ? AND route = ? RETURNING *`)
    .get(...entries.map(([, value]) => value), name.app, name.route) as SourceState;
}

export function knownStamps(catalog: Catalog, source: number): Map<string, string> {
  const sql = 'SELECT json_group_array(json_array(id, stamp)) FROM stamps WHERE source = ?';
  return catalog.read(() => new Map(JSON.parse(catalog.value<string>(sql, source)) as [string, string][]));
}

export const countItems = (catalog: Catalog, source: number): number =>
  catalog.read(() => catalog.value('SELECT count(*) FROM items WHERE source = ?', source));

export const countMissingBodies = (catalog: Catalog, source: number): number =>
  catalog.remember(`missing bodies ${source}`, () =>
    catalog.value('SELECT count(*) FROM items INDEXED BY items_without_body WHERE source = ? AND bodyMissing', source),
  );
