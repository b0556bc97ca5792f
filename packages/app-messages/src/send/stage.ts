import { constants, copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { OutgoingFile } from '@bite/kit/attachment-rule';
import { DAY_MS } from '@bite/kit/dates';

const PREFIX = 'send-';
const KEEP_MS = 7 * DAY_MS;

/**
 * Messages silently drops a file that its own sandbox cannot read, so it gets a copy in a place that it can.
 * Among its attachments, the copy may become the chat's own and stays. In Pictures it goes after a week.
 */
export function stage(file: OutgoingFile, libraryDir: string, diskAccess: boolean): string {
  const folder = diskAccess
    ? join(libraryDir, 'Messages', 'Attachments', 'bite')
    : join(dirname(libraryDir), 'Pictures', '.bite-outbox');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!diskAccess) sweep(folder);
  const copy = join(mkdtempSync(join(folder, PREFIX)), file.name);
  copyFileSync(file.path, copy, constants.COPYFILE_FICLONE);
  return copy;
}

export const unstage = (copy: string): void => rmSync(dirname(copy), { recursive: true, force: true });

function sweep(folder: string): void {
  for (const name of readdirSync(folder).filter((entry) => entry.startsWith(PREFIX))) {
    const made = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
    if (made && made < Date.now() - KEEP_MS) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
