import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

/** Replaces a file, or the one that it links to, in one step and with its mode. A new file is private. */
export function replaceFile(path: string, text: string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  // A rename would replace a read-only file too.
  if (exists) accessSync(target, constants.W_OK);
  else mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  const draft = `${target}.bite-${process.pid}`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    if (exists) chmodSync(draft, statSync(target).mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
