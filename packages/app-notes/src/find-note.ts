import { BiteError, type ReadContext } from '@bite/host';
import type { Document } from './document/model.ts';
import { methods, type Reading } from './methods.ts';
import type { Entry, Folder } from './note.ts';
import { type Notebook, openNotebook } from './places.ts';
import { entryOf } from './scripted/notes.ts';
import { openStore } from './store/open.ts';

const NOTE_ID = /^x-coredata:\/\/[\w-]+\/\w*Note\/p\d+$/;

export interface Found {
  notebook: Notebook;
  entry: Entry;
  folder: Folder;
  /** Present where the note came through scripting. */
  reading?: Reading;
}

/** The same for a hidden note as for one that never was. */
export const noteNotFound = (id: string): BiteError =>
  new BiteError('not_found', `No note has the id "${id}".`, { fix: 'Take the id from notes_search.' });

/** A visible note by id: from the store if it is there, else through scripting. */
export async function findNote(id: string, context: ReadContext, { body }: { body: boolean }): Promise<Found> {
  const store = openStore(context.host);
  const isStored = store !== undefined && (store.holds(id) || context.host.mode === 'library');
  const notebook = await openNotebook(context, isStored ? 'known' : 'all');
  if (notebook.problem && !isStored) throw notebook.problem;
  const reading = isStored || !NOTE_ID.test(id) ? undefined : (await context.call(methods.read, { id, body })).note;
  const entry = isStored ? store.entry(id) : reading && entryOf(reading);
  const folder = entry && notebook.folders.get(entry.folder);
  if (!entry || !folder) throw noteNotFound(id);
  return { notebook, entry, folder, reading };
}

export async function documentOf(
  { notebook, entry, reading }: Found,
  options?: { seenOnly: boolean },
): Promise<Document> {
  if (!reading) return notebook.store?.document(entry) ?? [];
  return (await import('./document/from-html.ts')).fromHtml(reading.html ?? '', options);
}
