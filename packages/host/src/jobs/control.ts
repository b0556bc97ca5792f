import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadContext } from '../api/context.ts';
import { BiteError } from '../api/errors.ts';
import type { Job, JobStatus, Jobs } from '../api/job.ts';
import type { RunningHost } from '../host.ts';
import { CONFIRM_LASTS_MS } from '../pipeline/plans.ts';
import { readOnlyRefusal } from '../pipeline/policy.ts';
import type { Rights } from '../pipeline/scope.ts';
import { isLocked } from '../storage/lock.ts';
import { isAlive } from '../storage/process.ts';
import { toColumn } from '../storage/state.ts';
import { type JobRecord, readJob, statusOf, updateJob } from './record.ts';
import { jobLockPath, spawnWorker } from './spawn.ts';

const POLL_MS = 50;
const MOST_CRASHES = 5;
/** As long as the journal, whose undo reads them. */
const APPLE_JOBS_KEPT_MS = 30 * 86_400_000;
const LOCAL_JOBS_KEPT = 10;
const IS_LOCAL = "rights ->> 'changes' = 'local'";

/** Starts, watches and revives jobs, from any process. */
export class JobControl implements Jobs {
  readonly #host: RunningHost;
  readonly #rights: Rights;
  readonly #context: Pick<ReadContext, 'signal' | 'timeLeft' | 'progress'>;

  constructor(host: RunningHost, rights: Rights, context: ReadContext) {
    this.#host = host;
    this.#rights = rights;
    this.#context = context;
  }

  start<Input>(given: Job<Input>, input: Input, { key }: { key?: string } = {}): JobStatus & { started: boolean } {
    const { state, plugins, product } = this.#host;
    const plugin = plugins.find(({ jobs }) => jobs?.some(({ name }) => name === given.name));
    const job = plugin?.jobs?.find(({ name }) => name === given.name);
    if (!plugin || !job) throw new BiteError('plugin_error', `No plugin declares the job "${given.name}".`);
    if (job.changes === 'apple' && this.#rights.changes !== 'apple') {
      throw new BiteError(
        'plugin_error',
        `The plugin "${plugin.name}" may start the job "${job.name}" only from a commit.`,
      );
    }
    const rights: Rights = job.changes === 'apple' ? this.#rights : { changes: 'local', places: this.#rights.places };

    return state.atomically(() => {
      const twins = state.all<JobRecord>(
        "SELECT * FROM jobs WHERE name = ? AND singleton = ? AND state = 'running'",
        job.name,
        key ?? null,
      );
      const running = twins.map((twin) => this.#revive(twin)).find((twin) => twin.state === 'running');
      if (running) return { ...statusOf(running), started: false };
      this.#prune();
      const id = `${job.name}-${crypto.randomUUID().slice(0, 8)}`;
      const now = Date.now();
      const pid = spawnWorker(this.#host, product.root, id);
      state.run(
        "INSERT INTO jobs (key, made, updated, plugin, places, name, singleton, rights, pid, state) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'running')",
        id,
        now,
        now,
        plugin.name,
        toColumn(rights.places),
        job.name,
        key ?? null,
        toColumn(rights),
        pid,
      );
      state.run('INSERT INTO job_inputs VALUES (?, ?)', id, toColumn(input));
      return { id, name: job.name, key, state: 'running', pid, startedAt: now, updatedAt: now, started: true };
    });
  }

  get(id: string): JobStatus | undefined {
    const record = readJob(this.#host.state, id);
    return record && this.#current(record);
  }

  list(): JobStatus[] {
    return this.#host.state
      .all<JobRecord>('SELECT * FROM jobs ORDER BY made DESC')
      .map((record) => this.#current(record));
  }

  cancel(id: string): boolean {
    return this.#host.state.run("UPDATE jobs SET cancel = 1 WHERE key = ? AND state = 'running'", id) > 0;
  }

  async wait(id: string, withinMs: number = Number.POSITIVE_INFINITY): Promise<JobStatus> {
    const context = this.#context;
    const until = performance.now() + Math.min(withinMs, context.timeLeft());
    for (;;) {
      const status = this.get(id);
      if (!status) throw new BiteError('not_found', `There is no job "${id}".`);
      if (status.progress) context.progress(status.progress);
      if (status.state !== 'running' || context.signal.aborted || performance.now() >= until) return status;
      await sleep(POLL_MS);
    }
  }

  #isOrphan({ state, claimed, key, pid }: JobRecord): boolean {
    return state === 'running' && !(claimed ? isLocked(jobLockPath(this.#host, key)) : isAlive(pid));
  }

  #current(record: JobRecord): JobStatus {
    const { state } = this.#host;
    if (!this.#isOrphan(record)) return statusOf(record);
    // Read again under the lock: the job may just have ended, or been revived by another process.
    return statusOf(state.atomically(() => this.#revive(readJob(state, record.key) ?? { ...record, cancel: 1 })));
  }

  #revive(record: JobRecord): JobRecord {
    if (!this.#isOrphan(record)) return record;
    const host = this.#host;
    const changesApple = (JSON.parse(record.rights) as Rights).changes === 'apple';
    let changes: Partial<JobRecord>;
    if (record.cancel) changes = { state: 'cancelled' };
    else if (changesApple && Date.now() - record.updated > CONFIRM_LASTS_MS) changes = { state: 'expired' };
    else if (changesApple && readOnlyRefusal(host)) return { ...record, state: 'interrupted' };
    else if (record.crashes >= MOST_CRASHES) {
      changes = { state: 'failed', error: toColumn(new BiteError('internal', 'The worker kept dying.')) };
    } else changes = { pid: spawnWorker(host, host.product.root, record.key), claimed: 0, crashes: record.crashes + 1 };
    if (changes.state) rmSync(jobLockPath(host, record.key), { force: true });
    updateJob(host.state, record.key, changes);
    return { ...record, ...changes };
  }

  #prune(): void {
    this.#host.state.run(
      `DELETE FROM jobs WHERE state != 'running' AND (updated < ? OR key IN
         (SELECT key FROM jobs WHERE ${IS_LOCAL} ORDER BY made DESC LIMIT -1 OFFSET ${LOCAL_JOBS_KEPT}))`,
      Date.now() - APPLE_JOBS_KEPT_MS,
    );
  }
}
