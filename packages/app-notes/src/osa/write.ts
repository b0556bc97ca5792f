import { ifPresent, ScriptError } from '@bite/kit/osa/dispatch';
import { type Account, type Folder, type Note, notesApp } from './dictionary.ts';
import { describe } from './read.ts';

/** An existing folder, or folders to make one inside the other, in that folder or at the top of the account. */
interface Destination {
  account: string;
  folder?: string;
  make: string[];
}

function folderAt({ account, folder, make }: Destination): Folder {
  const app = notesApp();
  let place: Folder | Account = folder ? app.folders.byId(folder) : app.accounts.byId(account);
  for (const name of make) {
    const made = app.Folder({ name });
    place.folders.push(made);
    place = app.folders.byId(made.id());
  }
  return place as Folder;
}

/** The check is here, next to the change, so that two calls at once cannot both pass it. */
function unchanged(id: string, version: string): { note: Note; folder: string } {
  const note = notesApp().notes.byId(id);
  const now = ifPresent(() => describe(note));
  if (now?.version === version) return { note, folder: now.folder };
  throw new ScriptError('conflict', 'The note has changed since this was planned, so it was left alone.');
}

/** The change is made by now, so a failure to read it back must not pass for a failure to make it. */
function afterwards(read: () => unknown): unknown {
  try {
    return { note: ifPresent(read) };
  } catch {
    return { unread: true };
  }
}

/** Only the body is set: Notes takes the title from its first line, and would show a `name` as well. */
export function create({ into, html }: { into: Destination; html: string }): unknown {
  const note = notesApp().Note({ body: html });
  folderAt(into).notes.push(note);
  return afterwards(() => describe(notesApp().notes.byId(note.id()), true));
}

export function change(params: { id: string; version: string; into?: Destination; html?: string }): unknown {
  const { id, version, into, html } = params;
  const { note, folder } = unchanged(id, version);
  // Notes refuses a move to the folder that the note is in.
  if (into && (into.make.length > 0 || into.folder !== folder)) notesApp().move(note, { to: folderAt(into) });
  if (html !== undefined) note.body = html;
  return afterwards(() => describe(note, html !== undefined));
}

export function remove({ id, version }: { id: string; version: string }): unknown {
  const { note } = unchanged(id, version);
  notesApp().delete(note);
  return afterwards(() => describe(note));
}
