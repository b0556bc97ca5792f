import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Runtime } from '../api/host.ts';
import { BiteError } from '../api/errors.ts';

export const JOB_FLAG = '--run-job';

/** Held by a job's worker for as long as it lives. */
export const jobLockPath = (runtime: Pick<Runtime, 'stateDir'>, id: string): string =>
  join(runtime.stateDir, 'jobs', `${id}.lock`);

/**
 * Starts a job's worker and returns its pid. Each job has its own, because a process has the disk
 * access of whoever started it, and that differs from client to client.
 */
export function spawnWorker(runtime: Runtime, root: URL, id: string): number {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const worker = spawn(process.execPath, [fileURLToPath(new URL('bin/bite.js', root)), JOB_FLAG, id], {
    cwd: runtime.stateDir,
    env: runtime.env,
    detached: true,
    stdio: 'ignore',
  });
  worker.on('error', () => {}).unref();
  if (worker.pid === undefined) throw new BiteError('internal', 'The worker process could not be started.');
  return worker.pid;
}
