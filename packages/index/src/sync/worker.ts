import { getPriority, setPriority } from 'node:os';
import { type Batch, BiteError, type JobContext, type ReadContext } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import { waitJob } from '../jobs.ts';
import { Index } from '../open-index.ts';
import { upkeep } from '../segments/upkeep.ts';
import type { Catalog } from '../store/catalog.ts';
import { requestErasure } from '../store/erase.ts';
import { findSource, type SourceName, updateSource } from '../store/sources.ts';
import { waitForLock } from '../store/wait-for-lock.ts';
import { type CrawlPlan, crawl, crawlLock } from './crawl.ts';
import { enforce } from './exclusion.ts';
import { type Feed, isFeed, openFeeds } from './feed.ts';
import { Sealer } from './sealer.ts';
import { startCrawl } from './start-crawl.ts';

export interface CrawlInput {
  sources: SourceName[];
  options?: CrawlPlan['options'];
}

export interface CrawlResult {
  /** Items added, changed or removed. */
  indexed: number;
  errors?: string[];
}

const NICENESS = 10;
const RETRY_AFTER_MS = { live: 30_000, scripted: 15 * 60_000 };
/** A scripted crawl keeps its app busy, so one that has failed this often in a row is tried only once a day. */
const MOST_FAILURES = 5;

/** Gives what the user is told. */
function noteFailure(catalog: Catalog, feed: Feed, { code, message }: BiteError, { options }: CrawlPlan): string {
  const isClosed = code === 'app_not_running';
  const waits = isClosed && feed.source.untilOpen !== undefined;
  const stopped = waits ? `${message} A job waits for it to be opened.` : message;
  const state = findSource(catalog, feed);
  if (state) {
    const failures = state.failures + Number(!isClosed);
    const pause = feed.live ? RETRY_AFTER_MS.live : failures < MOST_FAILURES ? RETRY_AFTER_MS.scripted : DAY_MS;
    catalog.write(() => updateSource(catalog, feed, { stopped, failures, retryAt: Date.now() + pause }));
  }
  catalog.report(`${feed.app}: ${stopped}`);
  if (waits) startCrawl([feed], options, feed.context, waitJob);
  return `${feed.app}: ${stopped}`;
}

/** Gives what stopped the crawl, if anything did. */
async function crawlFeed(catalog: Catalog, feed: Feed, plan: CrawlPlan): Promise<string | undefined> {
  const { signal } = feed.context;
  const lock = await waitForLock(crawlLock(catalog, feed), signal);
  try {
    if ((await enforce(catalog, feed)).wholeApp) return undefined;
    catalog.write(() => updateSource(catalog, feed, { backlog: 1, stopped: null, retryAt: 0 }));
    await crawl(catalog, feed, plan);
    return undefined;
  } catch (error) {
    if (signal.aborted || catalog.isGone) throw error;
    return noteFailure(catalog, feed, BiteError.from(error), plan);
  } finally {
    lock.release();
  }
}

async function crawlAll(catalog: Catalog, input: CrawlInput, context: JobContext<true>): Promise<CrawlResult> {
  // A worker that was revived by a process with other access leaves the other route alone.
  const feeds = (await openFeeds(context))
    .filter(isFeed)
    .filter((feed) => input.sources.some(({ app, route }) => app === feed.app && route === feed.route));
  const sealer = new Sealer(catalog, context.signal);
  const remaining = new Map<Feed, number>();
  let indexed = 0;
  const onBatch = (feed: Feed, batch: Batch): void => {
    // The catalog holds how far a crawl is. The checkpoint only says that it has begun.
    if (indexed === 0) context.save(true);
    indexed += batch.upsert.length + batch.remove.length;
    remaining.set(feed, batch.remaining ?? 0);
    const total = [...remaining.values()].reduce((sum, count) => sum + count, indexed);
    context.progress({ done: indexed, total, message: `Reading ${feed.app}` });
    sealer.consider(batch, indexed / total);
  };
  // A worker that resumes must not read everything from the start again.
  const options = { ...input.options, full: input.options?.full && !context.checkpoint };
  const outcomes = await Promise.allSettled(
    feeds.map((feed) => crawlFeed(catalog, feed, { options, onBatch: (batch) => onBatch(feed, batch) })),
  );
  context.progress({ done: indexed, total: indexed, message: 'Building the full-text index' });
  if (input.options?.full) catalog.write(() => requestErasure(catalog));
  await sealer.finish();
  const errors = outcomes.flatMap((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value ?? [];
  });
  return { indexed, ...(errors.length > 0 && { errors }) };
}

function becomeWorker(): void {
  // LanceDB's files would be readable by all.
  process.umask(0o077);
  // Searches, and whatever else the user is doing, come first.
  setPriority(Math.max(getPriority(), NICENESS));
}

export async function crawlInWorker(input: CrawlInput, context: JobContext<true>): Promise<CrawlResult> {
  becomeWorker();
  const index = Index.of(context.host);
  index.refuseIfBlocked();
  return index.use((catalog) => crawlAll(catalog, input, context));
}

export async function upkeepInWorker({ host, signal }: ReadContext): Promise<void> {
  becomeWorker();
  await Index.of(host).useIfPresent((catalog) => upkeep(catalog, signal));
}
