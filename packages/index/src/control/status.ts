import { BiteError, type Check, type JobStatus, type ReadContext } from '@bite/host';
import { formatTime } from '@bite/kit/dates';
import { crawlJob, jobs as ownJobs, waitJob } from '../jobs.ts';
import { Index } from '../open-index.ts';
import { coverageOf } from '../search/coverage.ts';
import { admit, isServed } from '../search/served.ts';
import { loadLance } from '../segments/lance.ts';
import { countUnsearchable } from '../segments/policy.ts';
import type { Catalog } from '../store/catalog.ts';
import type { Scope } from '../store/choices.ts';
import { countItems, findSource } from '../store/sources.ts';
import { type Feed, isFeed, openFeeds, type Unreadable } from '../sync/feed.ts';
import { sourcesOfJob } from '../sync/start-crawl.ts';
import type { Status } from '../tools/status.ts';

type AppStatus = Status['per_app'][number] & { pending?: number; newest?: number };

const MOST_JOBS = 20;
/** The usual batch of a source, which gives pending items as batches. */
const BATCH_ITEMS = 1000;

async function appStatus(catalog: Catalog, feed: Feed | Unreadable): Promise<AppStatus> {
  const standing = await admit(catalog, feed);
  const coverage = coverageOf(catalog, standing);
  const state = isServed(standing) ? findSource(catalog, standing.feed) : undefined;
  if (!state) return { ...coverage, rows: 0 };
  const newest = 'SELECT max(date) FROM items WHERE source = ? AND +date <= ?';
  return {
    ...coverage,
    rows: countItems(catalog, state.source),
    route: state.route,
    pending: (state.remaining ?? 0) + countUnsearchable(catalog, state.source),
    newest: catalog.read(() => catalog.value<number | null>(newest, state.source, Date.now())) ?? undefined,
  };
}

/** A place that is hidden, or gone, is not named. */
async function describeScope({ app, place: id }: Scope, feeds: readonly Feed[]): Promise<Status['purge_scopes']> {
  const feed = feeds.find((candidate) => candidate.app === app);
  if (!feed || id === undefined) return feed ? [{ app }] : [];
  const place = (await feed.places().catch(() => [])).find((candidate) => candidate.id === id);
  if (!place || feed.context.host.isHidden(place)) return [];
  return [place.kind === 'account' ? { app, account: place.name } : { app, container: place.name }];
}

function describeJob(job: JobStatus): Status['jobs'][number] {
  const { id, name, state, pid, progress, result, error } = job;
  const times = { started_at: formatTime(job.startedAt), updated_at: formatTime(job.updatedAt) };
  return { id, name, state, pid, ...times, progress, result: result ?? undefined, error };
}

function crawlStatus(jobs: readonly JobStatus[]): Status['crawl'] {
  const crawls = jobs.filter(({ name }) => name === crawlJob.name);
  const waits = jobs.filter(({ name }) => name === waitJob.name);
  const job = [...crawls, ...waits].find(({ state }) => state === 'running') ?? crawls[0];
  if (!job) return { state: { state: 'never_run' }, alive: false };
  const { id, name, progress, updatedAt } = job;
  const state = name === waitJob.name ? `waiting_${sourcesOfJob(job)[0]?.app}` : job.state;
  return {
    state: { state, job_id: id, processed: progress?.done, found: progress?.total, updated_at: formatTime(updatedAt) },
    alive: job.state === 'running',
  };
}

/** The index's own jobs come and go all day, so only those that need attention are listed. */
const isWorthListing = ({ name, state }: JobStatus): boolean =>
  state !== 'done' || !ownJobs.some((own) => own.name === name);

export async function statusOf(context: ReadContext): Promise<Status> {
  const index = Index.of(context.host);
  const feeds = await openFeeds(context);
  const { blocked } = index;
  const held = blocked
    ? undefined
    : await index.useIfPresent(async (catalog) => ({
        apps: await Promise.all(feeds.map((feed) => appStatus(catalog, feed))),
        problems: catalog.problems(),
      }));
  const { apps = [], problems = [] } = held ?? {};
  const jobs = context.jobs.list();
  const pending = apps.reduce((sum, app) => sum + (app.pending ?? 0), 0);
  const newest = apps.flatMap((app) => app.newest ?? []);
  const scopes = index.choices.read().forgotten.map((scope) => describeScope(scope, feeds.filter(isFeed)));
  const unbuilt = held ? undefined : 'Nothing is indexed yet. The first search starts that, and so does index_rebuild.';
  return {
    total: apps.reduce((sum, { rows }) => sum + rows, 0),
    per_app: apps,
    newest_updated_ms: newest.length > 0 ? Math.max(...newest) : undefined,
    fts_indexed: apps.some(({ rows }) => rows > 0) && pending === 0,
    pending_batches: Math.ceil(pending / BATCH_ITEMS),
    pending_items: pending,
    size_bytes: index.layout.bytes(),
    crawl: crawlStatus(jobs),
    jobs: jobs
      .filter((job, place) => isWorthListing(job) && (place < MOST_JOBS || job.state === 'running'))
      .map(describeJob),
    purge_scopes: (await Promise.all(scopes)).flat(),
    hint: blocked ? `${blocked.message} ${blocked.fix}` : unbuilt,
    last_errors: problems.length > 0 ? problems.map(({ at, message }) => `${formatTime(at)} ${message}`) : undefined,
  };
}

/** The tap on `doctor`. */
export async function checkIndex(context: ReadContext): Promise<Check> {
  const name = 'search index';
  try {
    loadLance();
    Index.of(context.host).refuseIfBlocked();
    const { total, size_bytes, per_app, hint } = await statusOf(context);
    const stale = per_app.find(({ state }) => state === 'stale');
    if (stale) return { name, state: 'problem', detail: `${stale.app}: ${stale.missing}`, fix: stale.fix };
    return { name, state: hint ? 'note' : 'ok', detail: hint ?? `${total} items in ${Math.ceil(size_bytes / 1e6)} MB` };
  } catch (error) {
    const { message, fix } = BiteError.from(error);
    return { name, state: 'problem', detail: message, fix };
  }
}
