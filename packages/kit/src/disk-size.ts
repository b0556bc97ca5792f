import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The bytes of a file, or of all beneath a folder. What is missing, or goes while this looks, counts as none. */
export function sizeOf(path: string): number {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory()
      ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0)
      : stats.size;
  } catch {
    return 0;
  }
}
