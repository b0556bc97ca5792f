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

/** Reads every file, so that no program pays for the disk while the next finds it cached. Gives their names. */
export function readAll(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const { parentPath, name } of files) readFileSync(join(parentPath, name));
  return files.map(({ name }) => name);
}

/** Gives the number of messages. */
export const warmUp = (library) => readAll(join(library, 'Mail')).filter((name) => name.endsWith('.emlx')).length;

export const warmUpEnvelope = (library) => readAll(join(library, 'Mail', 'V10', 'MailData'));
