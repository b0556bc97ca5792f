import { BiteError, type ErrorReport, type ReadContext } from '@bite/host';
import { Index } from '../open-index.ts';
import { loadLance } from '../segments/lance.ts';
import { listSegments } from '../segments/list.ts';
import { countUnsearchable } from '../segments/policy.ts';
import type { Catalog } from '../store/catalog.ts';
import { findSource } from '../store/sources.ts';
import { hidesPlaces } from '../sync/exclusion.ts';
import { type Feed, isFeed, openFeeds, type Unreadable } from '../sync/feed.ts';
import { followerOf, type Standing } from '../sync/follow.ts';

/** A source that this search may serve. */
export interface Served extends Standing {
  /** Its app could not check the hits, so none were served. */
  refusal?: BiteError;
}

/** How long after a worker's start a search waits for it. */
const WORKER_WAIT_MS = 2000;

export const isServed = (app: Served | Unreadable): app is Served => 'feed' in app;

export type Apps = readonly (Served | Unreadable)[];

/** Brings an app as level as this process can by itself. */
export async function admit(catalog: Catalog, feed: Feed | Unreadable): Promise<Served | Unreadable> {
  if (!isFeed(feed)) return feed;
  try {
    const standing = await followerOf(catalog).catchUp(feed);
    // A misspelt name under `hide` stops the app here as it does everywhere.
    if (hidesPlaces(feed.context.host)) await feed.context.visible(await feed.places());
    return standing;
  } catch (error) {
    if (catalog.isGone) throw error;
    return { app: feed.app, error: BiteError.from(error) };
  }
}

const brokenSegments = (catalog: Catalog): number => listSegments(catalog).filter(({ broken }) => broken).length;

/** An app that waits for a worker which failed must not pass for one that is being indexed. */
function stalled(catalog: Catalog, apps: Apps, failure: ErrorReport | undefined): Apps {
  if (!failure) return apps;
  return apps.map((app) => {
    if (!isServed(app)) return app;
    const source = findSource(catalog, app.feed)?.source;
    const waits = app.state === 'behind' || (source !== undefined && countUnsearchable(catalog, source) > 0);
    return waits ? { ...app, error: app.error ?? failure } : app;
  });
}

/** Leaves the rest to a worker, and waits a little where that would show in the answer. */
async function admitAll(catalog: Catalog, feeds: readonly (Feed | Unreadable)[], context: ReadContext): Promise<Apps> {
  const admitted = (): Promise<Apps> => Promise.all(feeds.map((feed) => admit(catalog, feed)));
  const apps = await admitted();
  const served = apps.filter(isServed);
  const { job, failure } = followerOf(catalog).delegate(served, context);
  if (!job) return stalled(catalog, apps, failure);
  const isAwaited = ({ feed, state }: Served): boolean =>
    state === 'behind' && (feed.live || !findSource(catalog, feed)?.crawledAt);
  const wait = job.startedAt + WORKER_WAIT_MS - Date.now();
  if (wait <= 0 || !(served.some(isAwaited) || brokenSegments(catalog) > 0)) return apps;
  const { error } = await context.jobs.wait(job.id, wait);
  return stalled(catalog, await admitted(), error);
}

/** Runs a search of every app, or of the one named, and runs it again if it came upon damage. */
export async function searching<T>(
  context: ReadContext,
  app: string | undefined,
  search: (catalog: Catalog, apps: Apps) => Promise<T>,
  begin?: (catalog: Catalog) => void,
): Promise<T> {
  const index = Index.of(context.host);
  index.refuseIfBlocked();
  loadLance();
  return index.use(async (catalog) => {
    begin?.(catalog);
    const feeds = await openFeeds(context, app);
    const attempt = async (): Promise<T> => search(catalog, await admitAll(catalog, feeds, context));
    const broken = brokenSegments(catalog);
    const result = await attempt();
    return brokenSegments(catalog) > broken ? attempt() : result;
  });
}

/** By their numbers in the catalog. */
export function sourcesOf(catalog: Catalog, apps: Apps): Map<number, Served> {
  return new Map(
    apps.filter(isServed).flatMap((served) => {
      const state = served.state === 'forgotten' ? undefined : findSource(catalog, served.feed);
      return state ? [[state.source, served] as const] : [];
    }),
  );
}
