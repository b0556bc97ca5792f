import { ifPresent, ScriptError } from '@bite/kit/osa/dispatch';
import { type Account, type Folder, type Note, notesApp } from './dictionary.ts';

const ATTEMPTS = 3;
/** Up to this many notes are quicker to read one by one than with the rest of their folder. */
const FEW = 8;
const REPLY_CHARACTERS = 4_000_000;
const REPLY_MS = 10_000;
/** A pasted picture comes inline, as megabytes of base64. */
const INLINE_DATA = /\bsrc=(?:"data:[^"]*"|'data:[^']*')/g;

const time = (date: Date | null | undefined): number | undefined => date?.getTime();

/** Columns are read in separate events, and Notes reorders its notes with every edit. */
function aligned<Rows>(ids: () => string[], read: (ids: string[]) => Rows): Rows {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = ids();
    const rows = read(before);
    if (before.length === 0 || ids().join() === before.join()) return rows;
  }
  throw new ScriptError('conflict', 'Notes kept changing while it was being read. Try again.');
}

function foldersOf(account: Account): unknown[] {
  // A deleted folder stays in the list for a while, and fails when it is used.
  return account.folders().flatMap((folder) => {
    return ifPresent(() => ({ id: folder.id(), name: folder.name(), parent: folder.container().id() })) ?? [];
  });
}

export function accounts({ except }: { except?: string }): unknown {
  const all = notesApp().accounts;
  const others = all.id().filter((id) => !(except && id.startsWith(except)));
  return { accounts: others.map((id) => ({ id, name: all.byId(id).name(), folders: foldersOf(all.byId(id)) })) };
}

export function defaultFolder({ account }: { account?: string }): unknown {
  const app = notesApp();
  return { id: (account ? app.accounts.byId(account) : app.defaultAccount()).defaultFolder().id() };
}

export function count({ folders }: { folders: string[] }): unknown {
  const all = notesApp().folders;
  return { counts: folders.map((id) => ifPresent(() => all.byId(id).notes.length) ?? 0) };
}

function entriesOf({ notes }: Folder, folder: string): unknown[] {
  return aligned(
    () => notes.id(),
    (ids) => {
      if (ids.length === 0) return [];
      const [titles, locked] = [notes.name(), notes.passwordProtected()];
      const [created, updated] = [notes.creationDate(), notes.modificationDate()];
      return ids.map((id, at) => ({
        id,
        title: titles[at] ?? '',
        folder,
        created: time(created[at]),
        updated: time(updated[at]) ?? 0,
        locked: locked[at] ?? false,
      }));
    },
  );
}

export function list({ folders }: { folders: string[] }): unknown {
  const all = notesApp().folders;
  return { notes: folders.flatMap((id) => ifPresent(() => entriesOf(all.byId(id), id)) ?? []) };
}

/** Empty where the bulk read fails or gives nothing, as it does on some systems. */
function textsOf({ notes }: Folder): Map<string, string | null | undefined> {
  try {
    return aligned(
      () => notes.id(),
      (ids) => {
        const column = notes.plaintext();
        return new Map(column.length === ids.length ? ids.map((id, at) => [id, column[at]]) : []);
      },
    );
  } catch {
    return new Map();
  }
}

/** The texts of the first of `ids`: as many as fit in one reply, and at least one. */
export function texts({ folder, ids }: { folder: string; ids: string[] }): unknown {
  const app = notesApp();
  const known = ids.length > FEW ? textsOf(app.folders.byId(folder)) : undefined;
  const until = Date.now() + REPLY_MS;
  const found: string[] = [];
  let size = 0;
  for (const id of ids) {
    const text = known?.get(id) || ifPresent(() => app.notes.byId(id).plaintext()) || '';
    found.push(text);
    size += text.length;
    if (size > REPLY_CHARACTERS || Date.now() > until) break;
  }
  return { texts: found };
}

/** FNV-1a, with the length: enough to notice an edit. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}.${hash >>> 0}`;
}

export interface Reading extends Record<string, unknown> {
  folder: string;
  version: string;
}

/** A locked note shows its text to a script while it is open in Notes, so that is never asked for. */
export function describe(note: Note, withBody: boolean = false): Reading {
  const container = note.container();
  const [folder, locked, updated] = [container.id(), note.passwordProtected(), time(note.modificationDate()) ?? 0];
  const text = locked ? '' : (note.plaintext() ?? '');
  const body = withBody && !locked;
  return {
    id: note.id(),
    title: note.name() ?? '',
    folder,
    created: time(note.creationDate()),
    updated,
    locked,
    text,
    // Dates are in whole seconds, too coarse to tell two quick edits apart.
    version: `${folder} ${updated} ${fingerprint(text)}`,
    html: body ? (note.body() ?? '').replace(INLINE_DATA, '') : undefined,
    // A table is an attachment without a name.
    attachments: body ? note.attachments.name().filter(Boolean) : undefined,
  };
}

export function read({ id, body }: { id: string; body: boolean }): unknown {
  return { note: ifPresent(() => describe(notesApp().notes.byId(id), body)) };
}
