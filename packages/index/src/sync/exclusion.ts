import { digest, type Entity, type Host, type Place } from '@bite/host';
import { Index } from '../open-index.ts';
import type { Catalog } from '../store/catalog.ts';
import { eraseApp, erasePlaces } from '../store/erase.ts';
import { findSource, type SourceState, updateSource } from '../store/sources.ts';
import type { Feed } from './feed.ts';

/** What of an app the index must not hold, by place id. */
export interface Exclusion {
  wholeApp: boolean;
  hidden: ReadonlySet<string>;
  forgotten: ReadonlySet<string>;
  /** Equal for equal exclusions, and gives none of them away. */
  policy: string;
}

export const hidesPlaces = ({ config }: Host): boolean => Object.values(config.hide).some((names) => names.length > 0);

export const isWithin = (place: Place | undefined, ids: ReadonlySet<string>): boolean =>
  place !== undefined && (ids.has(place.id) || isWithin(place.parent, ids));

export const liesIn = ({ account, containers }: Entity, ids: ReadonlySet<string>): boolean =>
  ids.size > 0 && (ids.has(account ?? '') || containers.some((id) => ids.has(id)));

/**
 * Gives a function, to be called inside the write that it governs: a batch then cannot slip in between
 * a forget being recorded and its items being deleted.
 */
export async function exclusionOf({ app, context, places: allPlaces }: Feed): Promise<() => Exclusion> {
  const { host } = context;
  const { choices } = Index.of(host);
  const records = (): (string | undefined)[] =>
    choices.read().forgotten.flatMap((scope) => (scope.app === app ? [scope.place] : []));
  const hides = hidesPlaces(host);
  const places = hides || records().some(Boolean) ? await allPlaces() : [];
  return () => {
    const recorded = records();
    const forgotten = new Set(recorded.filter((id) => id !== undefined));
    for (const place of places) if (isWithin(place, forgotten)) forgotten.add(place.id);
    const hidden = new Set(hides ? places.filter((place) => host.isHidden(place)).map(({ id }) => id) : []);
    const lists = [hidden, forgotten].map((ids) => [...ids].sort());
    const policy = lists.flat().length > 0 ? digest(lists) : '';
    return {
      wholeApp: recorded.includes(undefined) || host.config.disabled_apps.includes(app),
      hidden,
      forgotten,
      policy,
    };
  };
}

/** Inside a write. Deletes whatever the source holds against the exclusion, unless that was done before. */
export function obey(catalog: Catalog, feed: Feed, { hidden, forgotten, policy }: Exclusion): SourceState {
  const state = updateSource(catalog, feed);
  if (state.policy === policy) return state;
  erasePlaces(catalog, feed.app, hidden, false);
  erasePlaces(catalog, feed.app, forgotten, true);
  catalog.sql('UPDATE sources SET restart = 1 WHERE app = ?').run(feed.app);
  return updateSource(catalog, feed, { policy });
}

/** Runs before anything is served, so a purge or a forget that was cut short is finished here. */
export async function enforce(catalog: Catalog, feed: Feed): Promise<Exclusion> {
  const current = await exclusionOf(feed);
  const exclusion = current();
  const state = findSource(catalog, feed);
  if (state && exclusion.wholeApp) catalog.write(() => eraseApp(catalog, feed.app));
  else if (state && state.policy !== exclusion.policy) catalog.write(() => obey(catalog, feed, current()));
  return exclusion;
}
