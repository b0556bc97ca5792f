import { statSync } from 'node:fs';
import { join } from 'node:path';
import { BiteError, type Host } from '@bite/host';
import { NoteStore } from './note-store.ts';

export const STORE_PATH = join('Group Containers', 'group.com.apple.notes', 'NoteStore.sqlite');

const opened = new WeakMap<Host, { store: NoteStore; inode: number | undefined }>();

function closeStore(host: Host): void {
  opened.get(host)?.store.close();
  opened.delete(host);
}

/** The store, or undefined where scripting has to do instead. A file that has taken its place is opened anew. */
export function openStore(host: Host): NoteStore | undefined {
  const path = join(host.libraryDir, STORE_PATH);
  const inode = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;
  const kept = opened.get(host);
  if (kept && kept.inode === inode()) return kept.store;
  closeStore(host);

  const access = host.fileAccess(path);
  if (access === 'readable') {
    const store = new NoteStore(path);
    opened.set(host, { store, inode: inode() });
    if (!kept) host.hooks.close.tap('notes', () => closeStore(host));
    return store;
  }
  if (host.mode !== 'library') return undefined;
  throw access === 'denied'
    ? new BiteError('fda_required', `${path} may not be read.`, { fix: 'Name a copy that this program may read.' })
    : new BiteError('app_unavailable', `${host.libraryDir} has no ${STORE_PATH}.`);
}
