import { setTimeout as pause } from 'node:timers/promises';
import { type Awaitable, BiteError, digest, type ReadContext, type WriteContext } from '@bite/host';
import { entityOf } from '../crawl.ts';
import { documentOf, type Found, findNote, noteNotFound } from '../find-note.ts';
import { methods, type Reading } from '../methods.ts';
import type { Folder } from '../note.ts';
import { entryOf, wordsOf } from '../scripted/notes.ts';
import type { NoteStore } from '../store/note-store.ts';
import { openStore } from '../store/open.ts';
import { unlessDamaged } from '../texts.ts';

/** Notes saves its database a moment after a change. */
const SAVE_WAIT_MS = 3000;
const POLL_MS = 100;

/** Scripting's text has other white space than the store's. */
const letters = (text: string): string => text.replaceAll(/\s+/g, '');

function isSaved(store: NoteStore, id: string, reading: Reading | undefined): boolean {
  const entry = store.entry(id);
  if (!entry || !reading) return !entry && !reading;
  if (entry.folder !== reading.folder || entry.updated < reading.updated - 1000) return false;
  const text = unlessDamaged(() => store.plaintext(entry));
  return text === undefined || letters(text) === letters(reading.text);
}

/** False if `isDone` does not come true in the time that Notes takes to save. */
async function soon(isDone: () => Awaitable<boolean>): Promise<boolean> {
  const until = Date.now() + SAVE_WAIT_MS;
  while (!(await isDone())) {
    if (Date.now() > until) return false;
    await pause(POLL_MS);
  }
  return true;
}

export interface Live extends Found {
  now: Reading;
  /** Its document comes from a store that is up to date, so all that it holds is known. */
  proven: boolean;
}

/** A note that is about to be changed, as Notes itself has it. `body` is for reading its document. */
export async function findLive(id: string, context: ReadContext, { body }: { body: boolean }): Promise<Live> {
  const found = await findNote(id, context, { body });
  const { notebook } = found;
  const { store } = notebook;
  if (found.reading || !store) return { ...found, now: found.reading as Reading, proven: false };
  const read = async (withBody: boolean): Promise<Reading> => {
    const { note } = await context.call(methods.read, { id, body: withBody });
    if (note) return note;
    throw noteNotFound(id);
  };
  let now = await read(false);
  const agrees = async (): Promise<boolean> => isSaved(store, id, now) || isSaved(store, id, (now = await read(false)));
  const proven = body && (await soon(agrees));
  if (body && !proven) now = await read(true);
  const folder = notebook.folders.get(now.folder);
  if (!folder) throw noteNotFound(id);
  return { notebook, folder, entry: entryOf(now), reading: proven ? undefined : now, now, proven };
}

/** What an undo compares to tell whether a note has changed since. Dates do not count: an undo changes them too. */
export const contentOf = ({ folder, text, html = '' }: Reading): string => digest([folder, text, html]);

/** The note that a write left with the content `kept`, for undoing that write. `body` as the write had it. */
export async function findUnchanged(
  id: string,
  kept: unknown,
  context: ReadContext,
  { body }: { body: boolean },
): Promise<Live> {
  const changed = (): BiteError => new BiteError('conflict', 'The note has changed since, so it was left alone.');
  const note = await findLive(id, context, { body }).catch((error: unknown) => {
    throw BiteError.from(error).code === 'not_found' ? changed() : error;
  });
  const now = body && note.proven ? (await context.call(methods.read, { id, body })).note : note.now;
  // Scripting does not show a checklist that was made since, and no write of bite's leaves one.
  const hasChecklist = note.proven && (await documentOf(note)).some(({ style }) => style === 'check');
  if (!now || contentOf(now) !== kept || hasChecklist) throw changed();
  return note;
}

export const notReadBack = (): BiteError =>
  new BiteError('app_error', 'Notes took the change, but then did not show the note.', { outcomeUnknown: true });

export function readBack(note: Reading | undefined): Reading {
  if (note) return note;
  throw notReadBack();
}

/** Makes a change show in the next read and the next search. Without `reading`, the note is gone. */
export async function publish(
  id: string,
  reading: Reading | undefined,
  where: Pick<Folder, 'trash'> & { account: string },
  context: WriteContext,
): Promise<void> {
  const store = openStore(context.host);
  if (store?.holds(id)) {
    // The change is made, whether or not the store can be read just now.
    await soon(() => isSaved(store, id, reading)).catch(() => false);
    return;
  }
  if (!reading) return context.ingest({ upsert: [], remove: [id] });
  // A stamp that no crawl gives, so that another edit within the same second is not missed.
  const entry = { ...entryOf(reading), stamp: reading.version };
  await context.ingest({ upsert: [entityOf(entry, where, wordsOf(reading.text))], remove: [] });
}
