import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '@bite/host';

export interface StoreLocation {
  /** The `V10` folder, or its successor. */
  root: string;
  /** The Envelope Index. */
  index: string;
  /** The database that names the accounts. */
  accounts: string;
}

function versionFolders(mail: string): string[] {
  const versions = readdirSync(mail).filter((name) => /^V\d+$/.test(name));
  return versions.sort((a, b) => Number(b.slice(1)) - Number(a.slice(1))).map((name) => join(mail, name));
}

/** The same object each time, since it is the key of what the process remembers of the store. */
const found = new WeakMap<Host, StoreLocation>();

/** The newest of Mail's stores that holds a database, or why there is none to read. */
export function locateStore(host: Host): StoreLocation | 'denied' | 'absent' {
  const known = found.get(host);
  if (known && existsSync(known.index)) return known;
  let roots: string[];
  try {
    roots = versionFolders(join(host.libraryDir, 'Mail'));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === 'EPERM' || code === 'EACCES' ? 'denied' : 'absent';
  }
  for (const root of roots) {
    const index = join(root, 'MailData', 'Envelope Index');
    const access = host.fileAccess(index);
    if (access === 'denied') return access;
    if (access === 'absent') continue;
    const location = { root, index, accounts: join(host.libraryDir, 'Accounts', 'Accounts4.sqlite') };
    found.set(host, location);
    return location;
  }
  return 'absent';
}
