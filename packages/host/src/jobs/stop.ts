import { setTimeout as sleep } from 'node:timers/promises';
import { BiteError } from '../api/errors.ts';
import { isLocked } from '../storage/lock.ts';
import { isAlive } from '../storage/process.ts';
import { State } from '../storage/state.ts';
import type { JobRecord } from './record.ts';
import { jobLockPath } from './spawn.ts';

const POLL_MS = 50;
const PATIENCE_MS = 15_000;

/** Cancels every job of a state folder, and returns how many once their workers have ended. */
export async function stopJobs(stateDir: string): Promise<number> {
  const state = new State(stateDir);
  if (!state.exists) return 0;
  try {
    const stopped = state.run("UPDATE jobs SET cancel = 1 WHERE state = 'running'");
    const isWorking = ({ claimed, key, pid, state: stage }: JobRecord): boolean =>
      claimed ? isLocked(jobLockPath({ stateDir }, key)) : stage === 'running' && isAlive(pid);
    for (const until = performance.now() + PATIENCE_MS; ; await sleep(POLL_MS)) {
      const working = state.all<JobRecord>('SELECT * FROM jobs WHERE cancel').find(isWorking);
      if (!working) return stopped;
      if (performance.now() > until) {
        throw new BiteError('timeout', `The job ${working.key} has not stopped.`, { fix: `Run: kill ${working.pid}` });
      }
    }
  } finally {
    state.close();
  }
}
