import { setTimeout as sleep } from 'node:timers/promises';
import { type Lock, tryLock } from '@bite/host';

const LONGEST_PAUSE_MS = 100;

/** Waits without blocking, so that this process goes on answering and can itself release the lock. */
export async function waitForLock(path: string, signal: AbortSignal): Promise<Lock> {
  for (let pause = 2; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const lock = tryLock(path, 0);
    if (lock) return lock;
    await sleep(pause, undefined, { signal });
  }
}
