import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Attachment, type Document, isBlank, paragraphText, STORE_PATH } from '@bite/app-notes/formats';
import { type Database, inTransaction, openWritable, type Statement } from '@bite/host';
import { type Attach, encodeNote, encodeTable } from './encode.ts';

const ENTITIES = { ICAttachment: 5, ICInlineAttachment: 9, ICMedia: 11, ICNote: 12, ICAccount: 14, ICFolder: 15 };

/** The columns that bite reads, named and numbered as on macOS 26. */
const SCHEMA = `
  PRAGMA journal_mode = WAL;
  CREATE TABLE Z_METADATA (Z_UUID TEXT);
  CREATE TABLE Z_PRIMARYKEY (Z_ENT INTEGER PRIMARY KEY, Z_NAME TEXT);
  CREATE TABLE ZICNOTEDATA (Z_PK INTEGER PRIMARY KEY, Z_OPT INTEGER DEFAULT 1, ZNOTE INTEGER UNIQUE, ZDATA BLOB);
  CREATE TABLE ZICCLOUDSYNCINGOBJECT (
    Z_PK INTEGER PRIMARY KEY, Z_ENT INTEGER, Z_OPT INTEGER DEFAULT 1, ZIDENTIFIER TEXT UNIQUE, ZMARKEDFORDELETION INTEGER,
    ZNAME TEXT, ZTITLE2 TEXT, ZOWNER INTEGER, ZPARENT INTEGER, ZFOLDERTYPE INTEGER,
    ZTITLE1 TEXT, ZFOLDER INTEGER, ZCREATIONDATE3 REAL, ZMODIFICATIONDATE1 REAL, ZISPASSWORDPROTECTED INTEGER,
    ZTITLE TEXT, ZTYPEUTI TEXT, ZNOTE INTEGER, ZACCOUNT1 INTEGER, ZMEDIA INTEGER, ZURLSTRING TEXT, ZMERGEABLEDATA1 BLOB,
    ZALTTEXT TEXT, ZTYPEUTI1 TEXT, ZNOTE1 INTEGER, ZFILENAME TEXT, ZGENERATION1 TEXT);
  CREATE INDEX by_entity ON ZICCLOUDSYNCINGOBJECT (Z_ENT);`;

const UUID = '5A17B0C5-0000-4000-A000-4E6F74657321';
/** Notes shortens a longer first line. */
const LONGEST_TITLE = 80;
const GENERATION = '1_0';
/** A PNG of one grey pixel. */
const PICTURE = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==';

type Columns = Record<string, string | number | Uint8Array | null>;

const appleTime = (time: number): number => time / 1000 - 978_307_200;

/** The row number in a scripting id. */
const keyOf = (id: string): number => Number(id.slice(id.lastIndexOf('/p') + 2));

export const titleOf = (document: Document): string => {
  const first = document.find((paragraph) => !isBlank(paragraph));
  const text = first ? paragraphText(first).trim() : 'New Note';
  return text.length > LONGEST_TITLE ? `${text.slice(0, LONGEST_TITLE).replace(/\s+\S*$/, '')}…` : text;
};

/** Writes a NoteStore.sqlite. Accounts, folders and notes go by their scripting ids. */
export class StoreWriter {
  readonly path: string;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(libraryDir: string) {
    this.path = join(libraryDir, STORE_PATH);
    this.#database = openWritable(this.path);
    this.#database.exec('PRAGMA synchronous = OFF');
    if (this.#sql("SELECT 1 FROM sqlite_master WHERE name = 'Z_METADATA'").get()) return;
    this.#database.exec(SCHEMA);
    this.#sql('INSERT INTO Z_METADATA VALUES (?)').run(UUID);
    for (const [name, number] of Object.entries(ENTITIES))
      this.#sql('INSERT INTO Z_PRIMARYKEY VALUES (?, ?)').run(number, name);
  }

  transaction<T>(work: () => T): T {
    return this.#database.isTransaction ? work() : inTransaction(this.#database, work);
  }

  addAccount(name: string): string {
    return this.#add('ICAccount', { ZNAME: name });
  }

  /** `type` 1 is Recently Deleted, and 3 a smart folder. */
  addFolder(name: string, account: string, parent?: string, type: number = 0): string {
    const ZPARENT = parent ? keyOf(parent) : null;
    return this.#add('ICFolder', { ZTITLE2: name, ZOWNER: keyOf(account), ZPARENT, ZFOLDERTYPE: type });
  }

  addNote(folder: string, document: Document, time: number = Date.now()): string {
    return this.transaction(() => {
      const id = this.#add('ICNote', { ZFOLDER: keyOf(folder), ZCREATIONDATE3: appleTime(time) });
      this.#writeBody(id, document, time);
      return id;
    });
  }

  setBody(id: string, document: Document): void {
    this.transaction(() => {
      this.#sql('UPDATE ZICCLOUDSYNCINGOBJECT SET ZMARKEDFORDELETION = 1 WHERE ? IN (ZNOTE, ZNOTE1)').run(keyOf(id));
      this.#writeBody(id, document, Date.now());
    });
  }

  move(id: string, folder: string): void {
    this.#set(id, { ZFOLDER: keyOf(folder) });
  }

  /** As in Notes, the row stays until a later clean-up. */
  purge(id: string): void {
    this.#set(id, { ZMARKEDFORDELETION: 1 });
  }

  lock(id: string): void {
    this.#set(id, { ZISPASSWORDPROTECTED: 1 });
    this.setData(id, Buffer.from('ciphertext'));
  }

  setData(id: string, data: Uint8Array): void {
    const upsert = 'ON CONFLICT DO UPDATE SET ZDATA = excluded.ZDATA, Z_OPT = Z_OPT + 1';
    this.#sql(`INSERT INTO ZICNOTEDATA (ZNOTE, ZDATA) VALUES (?, ?) ${upsert}`).run(keyOf(id), data);
  }

  close(): void {
    this.#database.exec('PRAGMA wal_checkpoint');
    this.#database.close();
  }

  #writeBody(id: string, document: Document, time: number): void {
    const attach: Attach = (attachment) => this.#attach(attachment, keyOf(id), attach);
    this.setData(id, encodeNote(document, attach));
    this.#set(id, { ZTITLE1: titleOf(document), ZMODIFICATIONDATE1: appleTime(time) });
  }

  #attach(attachment: Attachment, note: number, attach: Attach): ReturnType<Attach> {
    const { kind, name, table, url, type = 'com.apple.notes.table' } = attachment;
    const ZIDENTIFIER = randomUUID();
    if (kind === 'tag' || kind === 'inline') {
      this.#add('ICInlineAttachment', { ZIDENTIFIER, ZNOTE1: note, ZTYPEUTI1: type, ZALTTEXT: name });
    } else {
      const content = table
        ? { ZMERGEABLEDATA1: encodeTable(table, attach) }
        : url
          ? { ZURLSTRING: url }
          : this.#addMedia(name, note);
      this.#add('ICAttachment', { ZIDENTIFIER, ZNOTE: note, ZTYPEUTI: type, ZTITLE: table ? null : name, ...content });
    }
    return [ZIDENTIFIER, type];
  }

  #addMedia(name: string, note: number): Columns {
    const owner = this.#sql(
      `SELECT account.Z_PK AS key, account.ZIDENTIFIER AS identifier
       FROM ZICCLOUDSYNCINGOBJECT note, ZICCLOUDSYNCINGOBJECT folder, ZICCLOUDSYNCINGOBJECT account
       WHERE note.Z_PK = ? AND folder.Z_PK = note.ZFOLDER AND account.Z_PK = folder.ZOWNER`,
    ).get(note) as { key: number; identifier: string };
    const ZIDENTIFIER = randomUUID();
    const directory = join(dirname(this.path), 'Accounts', owner.identifier, 'Media', ZIDENTIFIER, GENERATION);
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    writeFileSync(join(directory, name), PICTURE, { encoding: 'base64', mode: 0o600 });
    const media = this.#add('ICMedia', { ZIDENTIFIER, ZFILENAME: name, ZGENERATION1: GENERATION });
    return { ZMEDIA: keyOf(media), ZACCOUNT1: owner.key };
  }

  #add(entity: keyof typeof ENTITIES, columns: Columns): string {
    const row = { Z_ENT: ENTITIES[entity], ZIDENTIFIER: randomUUID(), ...columns };
    const names = Object.keys(row);
    const insert = `INSERT INTO ZICCLOUDSYNCINGOBJECT (${names.join()}) VALUES (${names.map(() => '?').join()})`;
    return `x-coredata://${UUID}/${entity}/p${this.#sql(insert).run(...Object.values(row)).lastInsertRowid}`;
  }

  #set(id: string, columns: Columns): void {
    const assignments = Object.keys(columns).map((name) => `${name} = ?`);
    const update = `UPDATE ZICCLOUDSYNCINGOBJECT SET Z_OPT = Z_OPT + 1, ${assignments.join()} WHERE Z_PK = ?`;
    this.#sql(update).run(...Object.values(columns), keyOf(id));
  }

  #sql(text: string): Statement {
    const statement = this.#statements.get(text) ?? this.#database.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }
}
