import { BiteError, type ReadContext } from '@bite/host';
import { loadLance } from '../segments/lance.ts';
import type { Catalog } from '../store/catalog.ts';
import { findSource } from '../store/sources.ts';
import { type Feed, isFeed, openFeeds, type Unreadable } from '../sync/feed.ts';
import { followerOf, type Standing } from '../sync/follow.ts';

/** A source that this search may serve. */
export interface Served extends Standing {
  /** Its app could not check the hits, so none were served. */
  refusal?: BiteError;
}

/** How long after a worker's start a search waits for it. */
const WORKER_WAIT_MS = 3000;

export const isServed = (app: Served | Unreadable): app is Served => 'feed' in app;

async function admit(catalog: Catalog, feed: Feed): Promise<Served | Unreadable> {
  try {
    const standing = await followerOf(catalog).catchUp(feed);
    // A misspelt name under `hide` stops the app here as it does everywhere.
    const hides = Object.values(feed.context.host.config.hide).some((names) => names.length > 0);
    if (hides) await feed.context.visible(await feed.places());
    return standing;
  } catch (error) {
    if (catalog.isGone) throw error;
    return { app: feed.app, error: BiteError.from(error) };
  }
}

/** Every app, or the one named, brought as level as a search can wait for. */
export async function serveApps(
  catalog: Catalog,
  context: ReadContext,
  app?: string,
): Promise<(Served | Unreadable)[]> {
  const [feeds] = await Promise.all([openFeeds(context, app), loadLance()]);
  const admitAll = (): Promise<(Served | Unreadable)[]> =>
    Promise.all(feeds.map(async (feed) => (isFeed(feed) ? admit(catalog, feed) : feed)));
  const apps = await admitAll();
  const job = followerOf(catalog).delegate(apps.filter(isServed), context);
  const isWorthWaiting = ({ feed, state }: Served): boolean =>
    state === 'behind' && (feed.live || !findSource(catalog, feed)?.crawledAt);
  const wait = job && apps.filter(isServed).some(isWorthWaiting) ? job.startedAt + WORKER_WAIT_MS - Date.now() : 0;
  if (!job || wait <= 0) return apps;
  await context.jobs.wait(job.id, wait);
  return admitAll();
}

/** By their numbers in the catalog. */
export function sourcesOf(catalog: Catalog, apps: readonly (Served | Unreadable)[]): Map<number, Served> {
  return new Map(
    apps.filter(isServed).flatMap((served) => {
      const state = served.state === 'forgotten' ? undefined : findSource(catalog, served.feed);
      return state ? [[state.source, served] as const] : [];
    }),
  );
}
