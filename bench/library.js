import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addCorpus } from '@bite/sandbox/mail';

/** Generates the mail unless the folder has some already. */
export function ensureMail(library, options) {
  if (existsSync(join(library, 'Mail'))) return library;
  console.error(`Generating ${options.count} messages in ${library}`);
  addCorpus(library, options);
  return library;
}

/** Reads every message, so that no build pays for the disk while the next finds it cached. Gives their number. */
export function warmUp(library) {
  const mail = join(library, 'Mail');
  const files = readdirSync(mail, { recursive: true }).filter((name) => name.endsWith('.emlx'));
  for (const name of files) readFileSync(join(mail, name));
  return files.length;
}
