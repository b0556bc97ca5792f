import { dirname } from 'node:path';
import { BiteError, type Database, openReadOnly, type Statement } from '@bite/host';
import { decodeNote, decodeNoteText, decodePlaintext, type FindAttachment } from '../document/decode.ts';
import type { Document } from '../document/model.ts';
import { type Entry, type ListedAccount, newestFirst } from '../note.ts';
import { attachmentFinder } from './attachments.ts';
import {
  type AccountRow,
  type AttachmentRow,
  type FolderRow,
  type NoteRow,
  type Query,
  queriesFor,
  TRASH_FOLDER,
} from './queries.ts';
import { Schema } from './schema.ts';

function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new BiteError('app_unavailable', `NoteStore.sqlite cannot be read: ${BiteError.from(cause).message}.`, {
      fix: 'Try again in a moment. If it is a copy, copy it again together with NoteStore.sqlite-wal.',
      cause,
    });
  }
}

/** Notes' database, read in place. Every query runs to its end, so none holds up the app. */
export class NoteStore {
  /** What every id in this store begins with. */
  readonly prefix: string;
  readonly #directory: string;
  readonly #database: Database;
  readonly #queries: Record<Query, string>;
  readonly #statements = new Map<string, Statement>();
  readonly #seen = new Map<number, { stamp: string; edits: number | undefined; entry: Entry }>();
  #listed: { revision: number; accounts?: ListedAccount[]; entries?: Entry[] } | undefined;

  constructor(path: string) {
    this.#directory = dirname(path);
    this.#database = reading(() => openReadOnly(path));
    try {
      this.#queries = reading(() => queriesFor(new Schema(this.#database)));
      this.prefix = `x-coredata://${this.#all<{ Z_UUID: string }>('SELECT Z_UUID FROM Z_METADATA')[0]?.Z_UUID}/`;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Changes whenever Notes commits. */
  get revision(): number {
    return this.#all<{ data_version: number }>('PRAGMA data_version')[0]?.data_version ?? 0;
  }

  holds(id: string): boolean {
    return id.startsWith(this.prefix);
  }

  accounts(): readonly ListedAccount[] {
    return (this.#current().accounts ??= this.#listAccounts());
  }

  /** Every note, newest first. It is the same array until the database changes. */
  entries(): readonly Entry[] {
    return (this.#current().entries ??= this.#listEntries());
  }

  /** How many notes each folder holds, by its id. */
  counts(): [string, number][] {
    const rows = this.#all<{ folder: number; count: number }>(this.#queries.counts);
    return rows.map(({ folder, count }) => [this.#id('ICFolder', folder), count]);
  }

  entry(id: string): Entry | undefined {
    const [row] = this.#all<NoteRow>(this.#queries.note, this.#keyOf(id));
    return row && this.#toEntry(row);
  }

  /** Empty for a locked note, whose data is ciphertext. */
  document(entry: Entry): Document {
    const blob = this.#body(entry);
    return blob ? decodeNote(blob, this.#finder()) : [];
  }

  text(entry: Entry): string {
    const blob = this.#body(entry);
    return blob ? decodeNoteText(blob, this.#finder()) : '';
  }

  plaintext(entry: Entry): string {
    const blob = this.#body(entry);
    return blob ? decodePlaintext(blob) : '';
  }

  close(): void {
    this.#database.close();
  }

  #current(): { accounts?: ListedAccount[]; entries?: Entry[] } {
    const { revision } = this;
    if (this.#listed?.revision !== revision) this.#listed = { revision };
    return this.#listed;
  }

  #listAccounts(): ListedAccount[] {
    const folders = this.#all<FolderRow>(this.#queries.folders);
    return this.#all<AccountRow>(this.#queries.accounts).map((account) => ({
      id: this.#id('ICAccount', account.key),
      name: account.name,
      folders: folders
        .filter((folder) => folder.account === account.key)
        .map(({ key, name, parent, type }) => ({
          id: this.#id('ICFolder', key),
          name,
          parent: parent === null ? undefined : this.#id('ICFolder', parent),
          trash: type === TRASH_FOLDER,
        })),
    }));
  }

  /** Only the notes that changed are read again. The others keep their objects, and so what callers remember of them. */
  #listEntries(): Entry[] {
    const edited = this.#all<{ note: number; edits: number }>(this.#queries.attachmentEdits);
    const edits = new Map(edited.map((row) => [row.note, row.edits]));
    const stamps = JSON.parse(this.#all<{ json: string }>(this.#queries.stamps)[0]?.json ?? '[]') as [number, string][];
    const present = new Map(stamps);
    for (const [key, seen] of this.#seen) {
      if (present.get(key) === seen.stamp && edits.get(key) === seen.edits) present.delete(key);
      else this.#seen.delete(key);
    }
    for (const row of this.#all<NoteRow>(this.#queries.notes, JSON.stringify([...present.keys()]))) {
      const { key, stamp } = row;
      this.#seen.set(key, { stamp, edits: edits.get(key), entry: this.#toEntry(row, edits.get(key)) });
    }
    return Array.from(this.#seen.values(), ({ entry }) => entry).sort(newestFirst);
  }

  #toEntry({ key, title, folder, created, updated, locked, stamp }: NoteRow, attachmentEdits: number = 0): Entry {
    return {
      id: this.#id('ICNote', key),
      title,
      folder: this.#id('ICFolder', folder),
      created: created ?? undefined,
      updated: updated ?? created ?? 0,
      locked: Boolean(locked),
      stamp: `${stamp}.${attachmentEdits}.${folder}.${updated}`,
    };
  }

  #body({ id, locked }: Entry): Uint8Array | undefined {
    if (locked) return undefined;
    return this.#all<{ data: Uint8Array | null }>(this.#queries.body, this.#keyOf(id))[0]?.data ?? undefined;
  }

  #finder(): FindAttachment {
    const rowOf = (identifier: string): AttachmentRow | undefined =>
      this.#all<AttachmentRow>(this.#queries.attachment, identifier)[0];
    return attachmentFinder(rowOf, this.#directory);
  }

  #id(entity: string, key: number): string {
    return `${this.prefix}${entity}/p${key}`;
  }

  /** 0, which no row has, for anything but the id of a note in this store. */
  #keyOf(id: string): number {
    return this.holds(id) ? Number(/^ICNote\/p([1-9]\d{0,14})$/.exec(id.slice(this.prefix.length))?.[1] ?? 0) : 0;
  }

  #all<Row>(sql: string, ...values: (string | number)[]): Row[] {
    return reading(() => {
      const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
      this.#statements.set(sql, statement);
      return statement.all(...values) as Row[];
    });
  }
}
