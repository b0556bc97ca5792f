import { attachmentsOf, type Document, fromHtml, NoteStore, toHtml, toText } from '@bite/app-notes/formats';
import { AppleDatabase } from '@bite/kit/apple-database';
import { appleEventError, type Collection, type Mac } from '../app.ts';
import { offerBody } from './body.ts';
import { StoreWriter, titleOf } from './store.ts';

export interface AccountItem {
  id: string;
  name: string;
  folders: readonly FolderItem[];
}

export interface FolderItem {
  id: string;
  name: string;
  parent?: string | undefined;
  trash: boolean;
}

export interface NoteItem {
  id: string;
  title: string;
  folder: string;
  created?: number | undefined;
  updated: number;
  locked: boolean;
}

/** The accounts of one kind, and their notes. */
export interface Accounts {
  holds(id: string): boolean;
  accounts(): readonly AccountItem[];
  notes(): readonly NoteItem[];
  note(id: string): NoteItem | undefined;
  html(id: string): string;
  text(id: string): string;
  /** Their names. A table has none. */
  attachments(id: string): (string | undefined)[];
  addFolder(name: string, account: string, parent: string | undefined): string;
  addNote(folder: string, document: Document): string;
  setBody(id: string, document: Document): void;
  move(id: string, folder: string): void;
  purge(id: string): void;
}

/** iCloud and On My Mac, in a real NoteStore.sqlite. */
export function storedAccounts(mac: Mac): Accounts {
  const writer = new StoreWriter(mac.libraryDir);
  const store = new NoteStore(new AppleDatabase('Notes', writer.path));
  // As on a Mac where they have been opened, a script can read the locked notes.
  const unlocked = mac.collection<Document>('unlocked');
  const entryOf = (id: string): NoteItem & { stamp: string } => {
    const entry = store.entry(id);
    if (entry) return entry;
    throw appleEventError(-1728, "Can't get object.");
  };
  const documentOf = (id: string): Document => unlocked.get(id) ?? store.document(entryOf(id));
  return {
    holds: (id) => store.holds(id),
    accounts: () => store.accounts(),
    notes: () => store.entries(),
    note: (id) => store.entry(id),
    html: (id) => offerBody(documentOf(id)),
    text: (id) => (entryOf(id).locked ? toText(documentOf(id)) : store.plaintext(entryOf(id))),
    attachments: (id) =>
      attachmentsOf(documentOf(id)).flatMap(({ kind, name }) => {
        return kind === 'tag' || kind === 'inline' ? [] : [kind === 'table' ? undefined : name];
      }),
    addFolder: (name, account, parent) => writer.addFolder(name, account, parent),
    addNote: (folder, document) => writer.addNote(folder, document),
    setBody: (id, document) => writer.setBody(id, document),
    move: (id, folder) => writer.move(id, folder),
    purge: (id) => writer.purge(id),
  };
}

const IMAP = 'x-coredata://5A17B0C5-0000-4000-A000-494D41502121/';

/** An IMAP account, which only scripting can reach. Its notes are HTML, and it has no Recently Deleted. */
export class MailAccount implements Accounts {
  static readonly id = `${IMAP}IMAPAccount/p1`;
  readonly #name: string;
  readonly #folders: Collection<FolderItem>;
  readonly #notes: Collection<NoteItem & { html: string }>;
  readonly #counter: Collection<number>;

  constructor(mac: Mac, name: string) {
    this.#name = name;
    this.#folders = mac.collection('imap folders');
    this.#notes = mac.collection('imap notes');
    this.#counter = mac.collection('imap counter');
  }

  holds(id: string): boolean {
    return id.startsWith(IMAP);
  }

  accounts(): AccountItem[] {
    return [{ id: MailAccount.id, name: this.#name, folders: this.#folders.all() }];
  }

  notes(): readonly NoteItem[] {
    return this.#notes.all();
  }

  note(id: string): NoteItem | undefined {
    return this.#notes.get(id);
  }

  html(id: string): string {
    return this.#notes.get(id)?.html ?? '';
  }

  text(id: string): string {
    return toText(fromHtml(this.html(id), { seenOnly: true }));
  }

  attachments(): string[] {
    return [];
  }

  addFolder(name: string, _account: string, parent?: string): string {
    const id = this.#newId('IMAPFolder');
    this.#folders.put(id, { id, name, parent, trash: false });
    return id;
  }

  addNote(folder: string, document: Document, time: number = Date.now()): string {
    const id = this.#newId('IMAPNote');
    this.#notes.put(id, { id, folder, created: time, locked: false, ...content(document, time) });
    return id;
  }

  setBody(id: string, document: Document): void {
    this.#change(id, content(document, Date.now()));
  }

  move(id: string, folder: string): void {
    this.#change(id, { folder });
  }

  purge(id: string): void {
    this.#notes.delete(id);
  }

  #change(id: string, fields: Partial<NoteItem>): void {
    const note = this.#notes.get(id);
    if (note) this.#notes.put(id, { ...note, ...fields });
  }

  #newId(entity: string): string {
    const number = (this.#counter.get('last') ?? 1) + 1;
    this.#counter.put('last', number);
    return `${IMAP}${entity}/p${number}`;
  }
}

const content = (document: Document, updated: number): { title: string; html: string; updated: number } => ({
  title: titleOf(document),
  html: toHtml(document),
  updated,
});
