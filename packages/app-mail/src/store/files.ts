import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { StoredMailbox } from './accounts.ts';

/** How many rows share a folder of messages. */
export const FOLDER_SIZE = 1000;

/** The names in a folder, or none if there is no such folder. A refusal is not taken for absence. */
function list(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
}

/** Finds where on disk each mailbox keeps its messages. */
export class MailboxFolders {
  readonly #root: string;
  readonly #known = new Map<number, readonly string[]>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Its `Data` folders. A few mailboxes lie in the folder of another account than their URL names. */
  of({ row, folder, path }: StoredMailbox): readonly string[] {
    let folders = this.#known.get(row);
    if (folders) return folders;
    const accounts = list(this.#root);
    const under = (account: string): string[] => dataFolders(join(this.#root, account), path);
    folders = accounts.includes(folder) ? under(folder) : [];
    if (folders.length === 0) folders = accounts.flatMap(under);
    this.#known.set(row, folders);
    return folders;
  }

  forget(): void {
    this.#known.clear();
  }
}

function dataFolders(account: string, path: string): string[] {
  let folder = account;
  for (const segment of path.split('/')) {
    // A copy on a disk other than a Mac's tells Unicode forms apart.
    const name = list(folder).find((candidate) => candidate.normalize('NFC') === `${segment}.mbox`);
    if (name === undefined) return [];
    folder = join(folder, name);
  }
  const stores = list(folder).filter((name) => !name.endsWith('.mbox'));
  return ['', ...stores].map((store) => join(folder, store, 'Data')).filter((data) => existsSync(data));
}

/** A message lies under the digits of its thousands, last digit first: 61815 is in `1/6/Messages`. */
export function messageFolders(folders: readonly string[], row: number): string[] {
  let digits = '';
  for (let rest = Math.floor(row / FOLDER_SIZE); rest > 0; rest = Math.floor(rest / 10)) digits += `/${rest % 10}`;
  return folders.map((folder) => `${folder}${digits}/Messages`);
}

export function findMessageFile(folders: readonly string[], row: number): string | undefined {
  for (const folder of messageFolders(folders, row)) {
    const stem = `${folder}/${row}`;
    if (existsSync(`${stem}.emlx`)) return `${stem}.emlx`;
    if (existsSync(`${stem}.partial.emlx`)) return `${stem}.partial.emlx`;
  }
  return undefined;
}

/** The one file that holds a part. Its name is Mail's choice, and no path is built from a sender's. */
export function findDetachedFile(messageFile: string, row: number, partNumber: string): string | undefined {
  const folder = join(dirname(messageFile), '..', 'Attachments', String(row), partNumber);
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const files = entries.filter((entry) => entry.isFile() && entry.name !== '.DS_Store');
  return files.map(({ name }) => join(folder, name)).find((path) => statSync(path).size > 0);
}

export const sizeOfFile = (path: string | undefined): number =>
  path === undefined ? 0 : (statSync(path, { throwIfNoEntry: false })?.size ?? 0);
