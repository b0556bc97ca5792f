import { join } from 'node:path';
import type { Host } from '@bite/host';
import { type AppleDatabase, findDatabase } from '@bite/kit/apple-database';
import { NoteStore } from './note-store.ts';

export const STORE_PATH = join('Group Containers', 'group.com.apple.notes', 'NoteStore.sqlite');

const storeIn = (database: AppleDatabase, previous: NoteStore | undefined): NoteStore =>
  previous?.generation === database.generation ? previous : new NoteStore(database);

/** The store, or undefined where scripting has to do instead. */
export function openStore(host: Host): NoteStore | undefined {
  const database = findDatabase(host, 'Notes', STORE_PATH);
  return typeof database === 'object' ? database.remember(storeIn) : undefined;
}
