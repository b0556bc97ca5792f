import {
  type Batch,
  BiteError,
  type ErrorReport,
  isLocked,
  type JobStatus,
  type Lock,
  type ReadContext,
} from '@bite/host';
import { crawlJob, upkeepJob } from '../jobs.ts';
import { Index } from '../open-index.ts';
import { upkeepIsDue } from '../segments/policy.ts';
import { settings } from '../settings.ts';
import type { Catalog } from '../store/catalog.ts';
import { perCatalog } from '../store/per-catalog.ts';
import { allSources, findSource, updateSource } from '../store/sources.ts';
import { waitForLock } from '../store/wait-for-lock.ts';
import { crawl, crawlLock } from './crawl.ts';
import { type Exclusion, enforce } from './exclusion.ts';
import type { Feed } from './feed.ts';
import { inTime } from './in-time.ts';
import { startCrawl } from './start-crawl.ts';

/** How a source stands after an attempt to bring it level. */
export interface Standing {
  feed: Feed;
  exclusion: Exclusion;
  /** `behind`: a worker has, or needs, more to do. */
  state: 'level' | 'behind' | 'forgotten';
  /** Why it could not be brought level here. */
  error?: ErrorReport;
}

/** The worker that a search might wait for, or why there is none. */
interface Delegation {
  job?: JobStatus;
  failure?: ErrorReport;
}

/** A larger backlog is the worker's. */
const MOST_ITEMS_INLINE = 500;
const LOCK_WAIT_MS = 2000;
/** For a source that cannot tell when it has changed. */
const POLL_MS = 2000;
const AFTER_FAILED_JOB_MS = 30_000;
const HOUR_MS = 3_600_000;

class Backlog extends Error {}

/** Keeps the sources of one catalog level, from one process. */
class Follower {
  readonly #catalog: Catalog;
  /** The revision of each app that the catalog is known to hold. */
  readonly #seen = new Map<string, string>();
  readonly #lastJobs = new Map<string, string>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  /** Throws where the source must not be served. */
  async catchUp(feed: Feed): Promise<Standing> {
    const exclusion = await enforce(this.#catalog, feed);
    const standing = (state: Standing['state'], error?: BiteError): Standing => ({ feed, exclusion, state, error });
    if (exclusion.wholeApp) return standing('forgotten');
    const state = findSource(this.#catalog, feed);
    if (!state || state.backlog || state.crawledAt === null) return standing('behind');
    if (!feed.live) {
      const hours = feed.context.settings(settings).auto_refresh_hours;
      const isOld = hours > 0 && Date.now() - state.crawledAt > hours * HOUR_MS;
      return standing(isOld || state.restart ? 'behind' : 'level');
    }
    if (state.restart) this.#seen.delete(feed.app);
    try {
      return standing((await inTime(feed.app, this.#follow(feed))) ? 'level' : 'behind');
    } catch (error) {
      if (this.#catalog.isGone) throw error;
      return standing('behind', BiteError.from(error));
    }
  }

  /** Starts a worker for the sources that are behind, or for upkeep. */
  delegate(standings: readonly Standing[], context: ReadContext): Delegation {
    const catalog = this.#catalog;
    const waiting = standings
      .filter(({ state, error }) => state === 'behind' && !error)
      .map(({ feed }) => feed)
      .filter((feed) => (findSource(catalog, feed)?.retryAt ?? 0) <= Date.now() && !isLocked(crawlLock(catalog, feed)));
    if (waiting.length > 0) return this.#start(crawlJob.name, context, () => startCrawl(waiting, {}, context));
    // A worker that is crawling does the upkeep itself, and less often than a search would ask.
    const isCrawling = (): boolean =>
      allSources(catalog).some((state) => state.backlog && isLocked(crawlLock(catalog, state)));
    if (!upkeepIsDue(catalog) || isCrawling() || isLocked(catalog.layout.lock('segments'))) return {};
    return this.#start(upkeepJob.name, context, () => context.jobs.start(upkeepJob, null, { key: 'index' }));
  }

  /** With a full disk, each search would otherwise start a worker that fails. */
  #start(name: string, { jobs }: ReadContext, start: () => JobStatus): Delegation {
    try {
      const last = jobs.get(this.#lastJobs.get(name) ?? '');
      if (last?.state === 'failed' && Date.now() - last.updatedAt < AFTER_FAILED_JOB_MS) return { failure: last.error };
      const job = start();
      this.#lastJobs.set(name, job.id);
      return { job };
    } catch (error) {
      return { failure: BiteError.from(error) };
    }
  }

  /** False where the rest is left to a worker. */
  async #follow(feed: Feed): Promise<boolean> {
    const catalog = this.#catalog;
    const { app, route, source, context } = feed;
    // Read before the crawl, so that a change during it is noticed next time.
    const own = (await source.revision?.(context)) ?? Math.floor(Date.now() / POLL_MS);
    const revision = `${route} ${Index.of(context.host).writesTo(app)} ${own}`;
    if (this.#seen.get(app) === revision) return true;
    let lock: Lock;
    try {
      lock = await waitForLock(crawlLock(catalog, feed), AbortSignal.timeout(LOCK_WAIT_MS));
    } catch (error) {
      if ((error as Error).name === 'AbortError') return false;
      throw error;
    }
    try {
      if (this.#seen.get(app) === revision) return true;
      let count = 0;
      const onBatch = ({ upsert, remaining }: Batch): void => {
        count += upsert.length;
        if (remaining !== 0 && count + (remaining ?? 0) > MOST_ITEMS_INLINE) throw new Backlog();
      };
      await crawl(catalog, feed, { onBatch });
      this.#seen.set(app, revision);
      return true;
    } catch (error) {
      if (!(error instanceof Backlog)) throw error;
      catalog.write(() => updateSource(catalog, feed, { backlog: 1 }));
      return false;
    } finally {
      lock.release();
    }
  }
}

export const followerOf: (catalog: Catalog) => Follower = perCatalog((catalog) => new Follower(catalog));
