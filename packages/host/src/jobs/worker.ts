import { existsSync, rmSync } from 'node:fs';
import { BiteError } from '../api/errors.ts';
import type { JobContext, Progress } from '../api/job.ts';
import { RunningHost } from '../host.ts';
import { catchUp, createContext } from '../pipeline/call.ts';
import { backgroundScope, type Rights } from '../pipeline/scope.ts';
import type { Product } from '../product.ts';
import { tryLock } from '../storage/lock.ts';
import { fromColumn, toColumn } from '../storage/state.ts';
import { type JobRecord, readJob, updateJob } from './record.ts';
import { jobLockPath } from './spawn.ts';

const TICK_MS = 200;
/** Others take the lock for an instant, to see whether it is held. */
const LOCK_WAIT_MS = 5000;

async function work(host: RunningHost, record: JobRecord): Promise<Partial<JobRecord>> {
  const { state } = host;
  const { key: id } = record;
  const stop = new AbortController();
  let unsaved: Progress | undefined;
  const takeProgress = (): Partial<JobRecord> => {
    const progress = unsaved;
    unsaved = undefined;
    return progress ? { progress: toColumn(progress) } : {};
  };
  const tick = (): void => {
    // A job whose record or folder was deleted has nobody left to work for.
    const wanted =
      existsSync(jobLockPath(host, id)) && state.get('SELECT 1 FROM jobs WHERE key = ? AND NOT cancel', id);
    if (!wanted) stop.abort(new BiteError('cancelled', 'The job was cancelled.'));
    else if (unsaved) updateJob(state, id, takeProgress());
  };
  const ticking = setInterval(tick, TICK_MS);

  try {
    tick();
    stop.signal.throwIfAborted();
    const plugin = host.plugins.find(({ name }) => name === record.plugin);
    const job = plugin?.jobs?.find(({ name }) => name === record.name);
    if (!job)
      throw new BiteError('app_unavailable', `The plugin "${record.plugin}" is no longer there to run this job.`);
    const scope = backgroundScope(stop.signal, (progress) => {
      unsaved = progress;
    });
    await catchUp(createContext(host, scope, plugin));
    const context: JobContext<unknown> = Object.assign(
      createContext(host, scope, plugin, JSON.parse(record.rights) as Rights),
      {
        checkpoint: fromColumn(record.checkpoint),
        save: (checkpoint: unknown): void =>
          updateJob(state, id, { ...takeProgress(), checkpoint: toColumn(checkpoint), crashes: 0 }),
      },
    );
    const input = state.get<{ input: string | null }>('SELECT input FROM job_inputs WHERE key = ?', id)?.input ?? null;
    const result = await job.run(fromColumn(input), context);
    return { ...takeProgress(), state: stop.signal.aborted ? 'cancelled' : 'done', result: toColumn(result) };
  } catch (error) {
    if (stop.signal.aborted) return { ...takeProgress(), state: 'cancelled' };
    return { ...takeProgress(), state: 'failed', error: toColumn(BiteError.from(error)) };
  } finally {
    clearInterval(ticking);
  }
}

/** The detached worker: claims one job, runs it from its last checkpoint and records how it ended. */
export async function runJob(product: Product, id: string): Promise<void> {
  const host = await RunningHost.start(product, process.env);
  const { state } = host;
  const lockPath = jobLockPath(host, id);
  if (!state.exists || !tryLock(lockPath, LOCK_WAIT_MS)) return;
  const record = state.atomically(() => {
    updateJob(state, id, { claimed: 1, pid: process.pid });
    return readJob(state, id);
  });
  if (record?.state === 'running') {
    const ending = await work(host, record);
    // Plugins let go of what they hold before anyone is told that the job is over.
    await host.close();
    if (state.exists) updateJob(state, id, ending);
  }
  rmSync(lockPath, { force: true });
}
