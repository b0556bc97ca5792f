import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Database, inTransaction, openWritable, type Statement } from '@bite/host';
import { buildBinary } from 'plist';
import { SCHEMA } from './schema.ts';
import { archive, part } from './typedstream.ts';

type Columns = Record<string, string | number | bigint | Uint8Array | null>;

export interface Chat {
  row: number;
  guid: string;
  service: string;
  title: string | null;
}

export interface NewChat {
  members: readonly string[];
  /** Makes it a group. */
  token?: string;
  title?: string;
  service?: string;
}

export interface NewFile {
  name: string;
  type?: string;
  /** Without them, the file is only in iCloud. */
  bytes?: Uint8Array;
  transcript?: string;
}

export interface NewMessage {
  /** A handle. Without it, the user. */
  from?: string;
  time: number;
  text?: string;
  files?: readonly NewFile[];
  unread?: boolean;
  /** Any other columns of `message`. */
  columns?: Columns;
}

export interface Written {
  row: number;
  guid: string;
  time: number;
  text: string;
}

const EPOCH_MS = Date.UTC(2001, 0, 1);
const DIRECT_STYLE = 45;
const GROUP_STYLE = 43;

const appleDate = (time: number): bigint => BigInt(Math.round(time) - EPOCH_MS) * 1_000_000n;

/** Writes chat.db as Messages does. Given a schema of macOS's own, it fills that instead. */
export class MessageStore {
  readonly database: Database;
  readonly #libraryDir: string;
  readonly #statements = new Map<string, Statement>();

  constructor(libraryDir: string, schema: string = SCHEMA) {
    const path = join(libraryDir, 'Messages', 'chat.db');
    const isNew = !existsSync(path);
    this.#libraryDir = libraryDir;
    this.database = openWritable(path);
    this.database.exec('PRAGMA synchronous = OFF');
    if (isNew) this.database.exec(schema);
  }

  transaction<T>(work: () => T): T {
    return inTransaction(this.database, work);
  }

  close(): void {
    this.database.close();
  }

  /** The one with the newest message first. */
  chats(): Chat[] {
    return this.#sql(`SELECT ROWID AS row, guid, service_name AS service, nullif(display_name, '') AS title FROM chat
      ORDER BY (SELECT max(message_date) FROM chat_message_join WHERE chat_id = chat.ROWID) DESC`).all() as Chat[];
  }

  membersOf(chat: Chat): string[] {
    const sql = 'SELECT id FROM chat_handle_join JOIN handle ON handle.ROWID = handle_id WHERE chat_id = ?';
    return this.#sql(sql)
      .all(chat.row)
      .map((row) => (row as { id: string }).id);
  }

  handle(id: string, service: string): number {
    const found = this.#sql('SELECT ROWID AS row FROM handle WHERE id = ? AND service = ?').get(id, service);
    return (found as { row: number } | undefined)?.row ?? this.#insert('handle', { id, service });
  }

  addChat({ members, token, title, service = 'iMessage' }: NewChat): Chat {
    const identifier = token ?? members[0] ?? '';
    const guid = `${service};${token ? '+' : '-'};${identifier}`;
    const style = token ? GROUP_STYLE : DIRECT_STYLE;
    const row = this.#insert('chat', {
      guid,
      style,
      chat_identifier: identifier,
      service_name: service,
      display_name: title ?? '',
    });
    const chat = { row, guid, service, title: title ?? null };
    for (const member of members) this.addMember(chat, member);
    return chat;
  }

  addMember(chat: Chat, member: string): void {
    this.#insert('chat_handle_join', { chat_id: chat.row, handle_id: this.handle(member, chat.service) });
  }

  /** As on a current Mac, the text is only in `attributedBody`. Without a chat, the row is a stray. */
  add(chat: Chat | undefined, { from, time, text = '', files = [], unread, columns }: NewMessage): Written {
    const guid = randomUUID().toUpperCase();
    const service = chat?.service ?? 'SMS';
    const runs = files.map(({ transcript }, index) =>
      part(index, '\ufffc', {
        __kIMFileTransferGUIDAttributeName: `at_${index}_${guid}`,
        ...(transcript && { IMAudioTranscription: transcript }),
      }),
    );
    if (text) runs.push(part(runs.length, text));
    const date = appleDate(time);
    const row = this.#insert('message', {
      guid,
      date,
      service,
      attributedBody: runs.length > 0 ? archive(runs) : null,
      part_count: runs.length,
      cache_has_attachments: Number(files.length > 0),
      handle_id: from ? this.handle(from, service) : 0,
      is_from_me: Number(!from),
      is_sent: Number(!from),
      is_delivered: Number(service === 'iMessage'),
      is_read: Number(!unread),
      ...columns,
    });
    if (chat) this.#insert('chat_message_join', { chat_id: chat.row, message_id: row, message_date: date });
    for (const [index, file] of files.entries()) this.#attach(row, `at_${index}_${guid}`, file);
    return { row, guid, time, text };
  }

  /** `code` is an `associated_message_type`. */
  react(chat: Chat, target: Written, from: string | undefined, code: number, columns: Columns = {}): Written {
    return this.add(chat, {
      from,
      time: target.time + 30_000,
      text: `Reacted to “${target.text}”`,
      columns: { associated_message_type: code, associated_message_guid: `p:0/${target.guid}`, ...columns },
    });
  }

  edit(message: Written, text: string): void {
    const time = message.time + 60_000;
    const version = (words: string, at: number): { t: Buffer; d: number } => ({
      t: archive([part(0, words)]),
      d: (at - EPOCH_MS) / 1000,
    });
    const edits = { 0: [version(message.text, message.time), version(text, time)] };
    this.#revise(message, archive([part(0, text)]), buildBinary({ otr: originalParts(message), ec: edits }), time);
  }

  unsend(message: Written): void {
    this.#revise(message, null, buildBinary({ otr: originalParts(message), rp: [0] }), message.time + 90_000);
  }

  /** Moves it to Recently Deleted. */
  delete(chat: Chat, message: Written): void {
    const place = { chat_id: chat.row, message_id: message.row };
    this.#insert('chat_recoverable_message_join', { ...place, delete_date: appleDate(Date.now()) });
    this.#sql('DELETE FROM chat_message_join WHERE chat_id = :chat_id AND message_id = :message_id').run(place);
  }

  #revise(message: Written, body: Buffer | null, summary: Uint8Array, time: number): void {
    const sql = 'UPDATE message SET attributedBody = ?, message_summary_info = ?, date_edited = ? WHERE ROWID = ?';
    this.#sql(sql).run(body, summary, appleDate(time), message.row);
  }

  #attach(message: number, guid: string, { name, type, bytes }: NewFile): void {
    const inLibrary = join('Messages', 'Attachments', guid, name);
    if (bytes) {
      mkdirSync(dirname(join(this.#libraryDir, inLibrary)), { recursive: true });
      writeFileSync(join(this.#libraryDir, inLibrary), bytes);
    }
    const attachment = this.#insert('attachment', {
      guid,
      original_guid: guid,
      filename: `~/Library/${inLibrary}`,
      transfer_name: name,
      mime_type: type ?? null,
      total_bytes: bytes?.length ?? 0,
    });
    this.#insert('message_attachment_join', { message_id: message, attachment_id: attachment });
  }

  #insert(table: string, columns: Columns): number {
    const names = Object.keys(columns);
    const sql = `INSERT INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`;
    return Number(this.#sql(sql).run(...Object.values(columns)).lastInsertRowid);
  }

  #sql(text: string): Statement {
    const statement = this.#statements.get(text) ?? this.database.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }
}

const originalParts = ({ text }: Written): { 0: { lo: number; le: number } } => ({ 0: { lo: 0, le: text.length } });
