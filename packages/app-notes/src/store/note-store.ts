import { dirname } from 'node:path';
import type { AppleDatabase } from '@bite/kit/apple-database';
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

/** The accounts, folders and notes in Notes' database. */
export class NoteStore {
  /** What every id in this store begins with. */
  readonly prefix: string;
  /** That of the database when its schema was read. */
  readonly generation: number;
  readonly #database: AppleDatabase;
  readonly #queries: Record<Query, string>;
  readonly #seen = new Map<number, { stamp: string; edits: number | undefined; entry: Entry }>();
  #listed: { revision: string; accounts?: ListedAccount[]; entries?: Entry[] } | undefined;

  constructor(database: AppleDatabase) {
    this.#database = database;
    this.#queries = queriesFor(new Schema(database));
    this.prefix = `x-coredata://${database.value<string>('SELECT Z_UUID FROM Z_METADATA')}/`;
    this.generation = database.generation;
  }

  /** Changes whenever Notes commits. */
  get revision(): string {
    return this.#database.revision();
  }

  /** The same between processes, while the database is untouched. */
  get fingerprint(): string | undefined {
    return this.#database.fingerprint();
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
    const rows = this.#database.all<{ folder: number; count: number }>(this.#queries.counts);
    return rows.map(({ folder, count }) => [this.#id('ICFolder', folder), count]);
  }

  entry(id: string): Entry | undefined {
    const [row] = this.#database.all<NoteRow>(this.#queries.note, this.#keyOf(id));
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

  #current(): { accounts?: ListedAccount[]; entries?: Entry[] } {
    const { revision } = this;
    if (this.#listed?.revision !== revision) this.#listed = { revision };
    return this.#listed;
  }

  #listAccounts(): ListedAccount[] {
    const folders = this.#database.all<FolderRow>(this.#queries.folders);
    return this.#database.all<AccountRow>(this.#queries.accounts).map((account) => ({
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
    const edited = this.#database.all<{ note: number; edits: number }>(this.#queries.attachmentEdits);
    const edits = new Map(edited.map((row) => [row.note, row.edits]));
    const stamps = this.#database.json<[number, string][]>(this.#queries.stamps);
    const present = new Map(stamps);
    for (const [key, seen] of this.#seen) {
      if (present.get(key) === seen.stamp && edits.get(key) === seen.edits) present.delete(key);
      else this.#seen.delete(key);
    }
    for (const row of this.#database.all<NoteRow>(this.#queries.notes, JSON.stringify([...present.keys()]))) {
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
    return this.#database.value<Uint8Array | null>(this.#queries.body, this.#keyOf(id)) ?? undefined;
  }

  #finder(): FindAttachment {
    const rowOf = (identifier: string): AttachmentRow | undefined =>
      this.#database.all<AttachmentRow>(this.#queries.attachment, identifier)[0];
    return attachmentFinder(rowOf, dirname(this.#database.path));
  }

  #id(entity: string, key: number): string {
    return `${this.prefix}${entity}/p${key}`;
  }

  /** 0, which no row has, for anything but the id of a note in this store. */
  #keyOf(id: string): number {
    return this.holds(id) ? Number(/^ICNote\/p([1-9]\d{0,14})$/.exec(id.slice(this.prefix.length))?.[1] ?? 0) : 0;
  }
}
