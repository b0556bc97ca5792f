import type { WriteContext } from './context.ts';
import type { Changes } from './effect.ts';
import type { ErrorReport } from './errors.ts';

export interface Progress {
  done: number;
  total?: number;
  message?: string;
}

export interface JobContext<Checkpoint> extends WriteContext {
  /** The last checkpoint saved, when the job resumes after a crash. */
  readonly checkpoint: Checkpoint | undefined;
  save(checkpoint: Checkpoint): void;
}

/** Work that outlives a call. Its input, checkpoints and result are stored as JSON. */
export interface Job<Input = unknown, Checkpoint = unknown, Result = unknown> {
  name: string;
  /** An `apple` job starts only from a commit, and may do what that commit may. */
  changes: Changes;
  run(input: Input, context: JobContext<Checkpoint>): Promise<Result>;
}

export interface JobStatus<Checkpoint = unknown, Result = unknown> {
  id: string;
  name: string;
  /** What it was started with. */
  key?: string;
  /**
   * For a job that changes Apple's data and whose worker died: `interrupted` to a read-only process,
   * which may not resume it, and `expired` after an hour, when it needs a new confirm.
   */
  state: 'running' | 'done' | 'failed' | 'cancelled' | 'interrupted' | 'expired';
  pid: number;
  startedAt: number;
  updatedAt: number;
  progress?: Progress;
  checkpoint?: Checkpoint;
  result?: Result;
  error?: ErrorReport;
}

/** Looking at a job whose worker has died resumes it. */
export interface Jobs {
  /** While a job of this name and `key` is running, returns that one instead, with `started: false`. */
  start<Input>(job: Job<Input>, input: Input, options?: { key?: string }): JobStatus & { started: boolean };
  get(id: string): JobStatus | undefined;
  /** Newest first. */
  list(): JobStatus[];
  /** Aborts the job's signal. False if it was not running. */
  cancel(id: string): boolean;
  /** Relays progress until the job ends, `withinMs` pass or the call's deadline is near. */
  wait(id: string, withinMs?: number): Promise<JobStatus>;
}

export const defineJob = <Input, Checkpoint = never, Result = void>(
  job: Job<Input, Checkpoint, Result>,
): Job<Input, Checkpoint, Result> => job;
