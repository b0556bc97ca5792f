import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type Database, inTransaction, openWritable, type Statement } from '@bite/host';
import { ACCOUNTS, type AccountKey, isLabel, type MailAccount, writeAccounts } from './accounts.ts';
import { MessageFiles } from './files.ts';
import { type Address, encodeHeaders, encodeLetter, type Letter } from './letter.ts';
import { ENVELOPE_SCHEMA, SERVER_SCHEMA } from './schema.ts';

export interface StoredMailbox {
  id: number;
  account: MailAccount;
  path: string;
  /** For a label: the mailbox that stores its messages. */
  source: number | null;
}

/** Where a letter goes, and in what state. */
export interface Filing {
  account: AccountKey;
  /** A role or a path. */
  mailbox: string;
  /** Further labels, on Gmail. */
  labels?: readonly string[];
  unread?: boolean;
  flagged?: boolean;
  /** `detached` is a partial emlx with its attachments beside it, `text` one without them, and `nothing` no file. */
  onDisk?: 'whole' | 'detached' | 'text' | 'nothing';
}

type Value = string | number | bigint | null;

export const FLAG_BITS = { read: 1, flagged: 2 ** 4, junk: 2 ** 24 } as const;
const PREVIEW_LENGTH = 200;
const PREVIEWED_FOR_MS = 60 * 86_400_000;

/** Mail keeps a Message-ID as a signed 64-bit number. */
const hash = (text: string): bigint => createHash('md5').update(text).digest().readBigInt64BE();

/** Writes Mail's on-disk formats: the Envelope Index and the emlx files. */
export class MailStore {
  readonly #root: string;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(libraryDir: string) {
    this.#root = join(libraryDir, 'Mail', 'V10');
    this.#database = openWritable(join(this.#root, 'MailData', 'Envelope Index'), 30_000);
    this.run('ATTACH ? AS server', join(libraryDir, 'Mail', 'Sandbox Server.sqlite'));
    this.#database.exec('PRAGMA main.synchronous = OFF; PRAGMA server.synchronous = OFF');
  }

  /** Makes the three accounts, with their mailboxes empty. */
  static create(libraryDir: string): MailStore {
    writeAccounts(libraryDir);
    const store = new MailStore(libraryDir);
    store.#database.exec('PRAGMA journal_mode = WAL');
    store.transaction(() => {
      store.#database.exec(`${ENVELOPE_SCHEMA}\n${SERVER_SCHEMA}`);
      for (const account of Object.values(ACCOUNTS)) {
        const paths = new Set([account.roles.archive, ...Object.values(account.roles), ...account.others]);
        for (const path of paths) store.addMailbox(account, path);
      }
    });
    return store;
  }

  close(): void {
    this.#database.close();
  }

  transaction<T>(work: () => T): T {
    return inTransaction(this.#database, work);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  /** Returns the id of the row that it inserted, if it did. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#prepare(sql).run(...values).lastInsertRowid);
  }

  mailboxes(account: MailAccount): StoredMailbox[] {
    const prefix = urlOf(account, '');
    type Row = { id: number; url: string; source: number | null };
    return this.all<Row>('SELECT ROWID AS id, url, source FROM mailboxes WHERE instr(url, ?) = 1', prefix).map(
      ({ id, url, source }) => ({ id, account, source, path: decodeURIComponent(url.slice(prefix.length)) }),
    );
  }

  mailbox(account: MailAccount, roleOrPath: string): StoredMailbox {
    const path = ((account.roles as Record<string, string>)[roleOrPath] ?? roleOrPath).normalize('NFD');
    const sql = 'SELECT ROWID AS id, source FROM mailboxes WHERE url = ?';
    const [row] = this.all<{ id: number; source: number | null }>(sql, urlOf(account, path));
    if (!row) throw new Error(`${account.name} has no mailbox called ${path}.`);
    return { id: row.id, source: row.source, account, path };
  }

  addMailbox(account: MailAccount, path: string): void {
    const source = isLabel(account, path) ? this.mailbox(account, 'archive').id : null;
    this.run('INSERT OR IGNORE INTO mailboxes (url, source) VALUES (?, ?)', urlOf(account, path), source);
  }

  /** The mailbox that holds the rows and files of this one's messages. */
  home(mailbox: StoredMailbox): StoredMailbox {
    return mailbox.source === null ? mailbox : this.mailbox(mailbox.account, 'archive');
  }

  files(home: StoredMailbox, id: number): MessageFiles {
    return new MessageFiles(join(this.#root, home.account.id), home.path, id);
  }

  /** Returns the new message's row id, which is also its scripting id. */
  add(letter: Letter, filing: Filing): number {
    const account = ACCOUNTS[filing.account];
    const mailbox = this.mailbox(account, filing.mailbox);
    const home = this.home(mailbox);
    const { onDisk = 'whole' } = filing;
    const source = encodeLetter(letter, false);
    const flags = (filing.unread ? 0 : FLAG_BITS.read) + (filing.flagged ? FLAG_BITS.flagged : 0);
    const received = Math.floor(letter.date / 1000);
    const [, prefix = null, subject = ''] = /^((?:(?:Re|Fwd|AW|WG): )+)?([^]*)$/i.exec(letter.subject) ?? [];
    const hasPreview = onDisk !== 'nothing' && Date.now() - letter.date < PREVIEWED_FOR_MS;
    const globalId = this.#remember(letter, onDisk === 'whole' ? null : source);
    const id = this.#insert('messages', {
      message_id: hash(letter.messageId),
      global_message_id: globalId,
      conversation_id: this.#conversation(letter) ?? globalId,
      mailbox: home.id,
      sender: this.#address(letter.from),
      subject_prefix: prefix,
      subject: this.#intern('subjects', { subject }),
      summary: hasPreview ? this.#intern('summaries', { summary: preview(letter.text) }) : null,
      date_sent: received,
      date_received: received,
      size: source.length,
      flags,
      read: Number(!filing.unread),
      flagged: Number(filing.flagged ?? false),
      list_id_hash: letter.list ? hash(letter.list) : null,
      unsubscribe_type: letter.list ? 1 : null,
    });
    this.#addDetails(id, letter);
    for (const label of [mailbox, ...(filing.labels ?? []).map((path) => this.mailbox(account, path))]) {
      this.#label(id, label);
    }

    const files = this.files(home, id);
    const partial = onDisk !== 'whole';
    if (onDisk !== 'nothing') files.write(partial ? encodeLetter(letter, true) : source, { flags, received, partial });
    if (onDisk === 'detached') files.detach(letter.attachments ?? []);
    return id;
  }

  /** Between labels a message keeps its id. Any other move gives it a new one. */
  move(id: number, from: StoredMailbox, to: StoredMailbox): void {
    const [oldHome, newHome] = [this.home(from), this.home(to)];
    this.run('DELETE FROM labels WHERE message_id = ? AND mailbox_id = ?', id, from.id);
    if (oldHome.id === newHome.id) return this.#label(id, to);
    const kept = `message_id, global_message_id, conversation_id, sender, subject_prefix, subject, summary,
      date_sent, date_received, size, flags, read, flagged, list_id_hash, unsubscribe_type`;
    const newId = this.run(
      `INSERT INTO messages (mailbox, ${kept}) SELECT ?, ${kept} FROM messages WHERE ROWID = ?`,
      newHome.id,
      id,
    );
    for (const table of DETAIL_TABLES) this.run(`UPDATE ${table} SET message = ? WHERE message = ?`, newId, id);
    this.#label(newId, to);
    this.files(oldHome, id).moveTo(this.files(newHome, newId));
    this.run('DELETE FROM messages WHERE ROWID = ?', id);
  }

  /** Deletes for good. */
  erase(id: number, mailbox: StoredMailbox): void {
    for (const table of DETAIL_TABLES) this.run(`DELETE FROM ${table} WHERE message = ?`, id);
    this.run('DELETE FROM messages WHERE ROWID = ?', id);
    this.files(this.home(mailbox), id).remove();
  }

  setFlag(id: number, flag: keyof typeof FLAG_BITS, on: boolean): void {
    const bit = FLAG_BITS[flag];
    const column = flag === 'junk' ? '' : `, ${flag} = ${Number(on)}`;
    this.run(`UPDATE messages SET flags = flags & ~${bit} | ${on ? bit : 0} ${column} WHERE ROWID = ?`, id);
  }

  #label(id: number, mailbox: StoredMailbox): void {
    if (mailbox.source !== null) this.run('INSERT OR IGNORE INTO labels VALUES (?, ?)', id, mailbox.id);
  }

  /** Copies of one message share its global id. */
  #remember(letter: Letter, source: string | null): number {
    const { messageId, text, attachments = [] } = letter;
    const globalId = this.#intern('message_global_data', {
      message_id: hash(messageId),
      message_id_header: `<${messageId}>`,
    });
    const files = JSON.stringify(attachments.map(({ name, type, bytes }) => ({ name, type, size: bytes.length })));
    const row = [globalId, encodeHeaders(letter), files, text, source];
    this.run(
      'INSERT OR REPLACE INTO server.letters (global_id, headers, files, content, source) VALUES (?, ?, ?, ?, ?)',
      ...row,
    );
    return globalId;
  }

  #conversation({ references }: Letter): number | undefined {
    const parent = references?.at(-1);
    if (parent === undefined) return undefined;
    return this.all<{ id: number }>('SELECT conversation_id AS id FROM messages WHERE message_id = ?', hash(parent))[0]
      ?.id;
  }

  #addDetails(message: number, letter: Letter): void {
    for (const [type, list = []] of [letter.to, letter.cc, letter.bcc].entries()) {
      for (const [position, address] of list.entries()) {
        this.#insert('recipients', { message, address: this.#address(address), type, position });
      }
    }
    for (const [n, reference] of (letter.references ?? []).entries()) {
      this.#insert('message_references', { message, reference: hash(reference), is_originator: Number(n === 0) });
    }
    for (const [n, { name }] of (letter.attachments ?? []).entries()) {
      this.#insert('attachments', { message, attachment_id: String(n + 2), name });
    }
  }

  #address({ address, name = '' }: Address): number {
    return this.#intern('addresses', { address, comment: name });
  }

  #intern(table: string, row: Record<string, Value>): number {
    const same = Object.keys(row).map((column) => `${column} = ?`);
    const sql = `SELECT ROWID AS id FROM ${table} WHERE ${same.join(' AND ')}`;
    return this.all<{ id: number }>(sql, ...Object.values(row))[0]?.id ?? this.#insert(table, row);
  }

  #insert(table: string, row: Record<string, Value>): number {
    const columns = Object.keys(row);
    const sql = `INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
    return this.run(sql, ...Object.values(row));
  }

  #prepare(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

const DETAIL_TABLES = ['recipients', 'attachments', 'message_references'];

const preview = (text: string): string => text.slice(0, PREVIEW_LENGTH).replace(/\s+/g, ' ').toWellFormed();

/** Mail keeps names decomposed. */
const urlOf = ({ scheme, id }: MailAccount, path: string): string =>
  `${scheme}://${id}/${path.normalize('NFD').split('/').map(encodeURIComponent).join('/')}`;
