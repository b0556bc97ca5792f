import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const MB = 1_000_000;
const SAMPLE_MS = 100;

/** In MB. */
export const sizeOnDisk = (directory) =>
  readdirSync(directory, { recursive: true })
    .map((name) => statSync(join(directory, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / MB;

/** A process's resident memory in MB, or 0 once it has ended. Linux also knows the highest that it has been. */
export function memoryOf(pid, { peak = false } = {}) {
  try {
    const kilobytes =
      process.platform === 'linux'
        ? new RegExp(`${peak ? 'VmHWM' : 'VmRSS'}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
        : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' });
    return (Number(kilobytes ?? 0) * 1024) / MB;
  } catch {
    return 0;
  }
}

/** Watches a process until the returned function is called, which gives its peak memory. */
export function watchMemory(pid) {
  let most = 0;
  const look = () => (most = Math.max(most, memoryOf(pid, { peak: true })));
  const timer = setInterval(look, SAMPLE_MS);
  return () => {
    clearInterval(timer);
    return look();
  };
}
