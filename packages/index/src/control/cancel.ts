import type { Job, JobStatus, ReadContext } from '@bite/host';
import { crawlJob, waitJob } from '../jobs.ts';
import { Index } from '../open-index.ts';
import { findSource, updateSource } from '../store/sources.ts';
import { sourcesOfJob } from '../sync/start-crawl.ts';

const PAUSE_MS = 3_600_000;
const STOP_WAIT_MS = 15_000;

/** Cancels the running jobs of these kinds, and gives them once they have stopped. */
export async function stopJobs({ jobs }: ReadContext, kinds: readonly Pick<Job, 'name'>[]): Promise<JobStatus[]> {
  const running = jobs.list().filter(({ id, name }) => kinds.some((kind) => kind.name === name) && jobs.cancel(id));
  return Promise.all(running.map(({ id }) => jobs.wait(id, STOP_WAIT_MS)));
}

interface Cancellation {
  cancelled: boolean;
  pid?: number;
  note: string;
}

/** Any plugin's job, such as a bulk change. */
export async function cancelJob(id: string, { jobs }: ReadContext): Promise<Cancellation> {
  const cancelled = jobs.cancel(id);
  const { pid, state } = await jobs.wait(id, STOP_WAIT_MS);
  return { cancelled, pid, note: `The job is ${state}.` };
}

export async function cancelCrawls(context: ReadContext): Promise<Cancellation> {
  const stopped = await stopJobs(context, [crawlJob, waitJob]);
  const [job] = stopped;
  if (!job) return { cancelled: false, note: 'No crawl is running. To stop another job, pass its id.' };
  // Otherwise the next search would start it again.
  await Index.of(context.host).use((catalog) => {
    const unfinished = stopped.flatMap(sourcesOfJob).filter((name) => findSource(catalog, name)?.backlog !== 0);
    const paused = { backlog: 1, stopped: 'it was cancelled.', retryAt: Date.now() + PAUSE_MS };
    catalog.write(() => unfinished.map((name) => updateSource(catalog, name, paused)));
  });
  return { cancelled: true, pid: job.pid, note: 'Indexing goes on after an hour, or with index_rebuild.' };
}
