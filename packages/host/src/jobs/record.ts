import type { JobStatus } from '../api/job.ts';
import { fromColumn, type State } from '../storage/state.ts';

/** A row of the state's `jobs` table. */
export interface JobRecord {
  key: string;
  made: number;
  updated: number;
  plugin: string;
  name: string;
  singleton: string | null;
  rights: string;
  state: JobStatus['state'];
  pid: number;
  /** The worker has taken its lock. Until then, only its pid shows that it lives. */
  claimed: number;
  /** Deaths since the last checkpoint. */
  crashes: number;
  cancel: number;
  progress: string | null;
  checkpoint: string | null;
  result: string | null;
  error: string | null;
}

export const readJob = (state: State, id: string): JobRecord | undefined =>
  state.get('SELECT * FROM jobs WHERE key = ?', id);

export function updateJob(state: State, id: string, changes: Partial<JobRecord>): void {
  const fields = { ...changes, updated: Date.now() };
  const assignments = Object.keys(fields).map((column) => `${column} = ?`);
  state.run(`UPDATE jobs SET ${assignments.join(', ')} WHERE key = ?`, ...Object.values(fields), id);
}

export const statusOf = (record: JobRecord): JobStatus => ({
  id: record.key,
  name: record.name,
  key: record.singleton ?? undefined,
  state: record.state,
  pid: record.pid,
  startedAt: record.made,
  updatedAt: record.updated,
  progress: fromColumn(record.progress),
  checkpoint: fromColumn(record.checkpoint),
  result: fromColumn(record.result),
  error: fromColumn(record.error),
});
