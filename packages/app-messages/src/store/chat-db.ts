import { statSync } from 'node:fs';
import { join } from 'node:path';
import { BiteError, type Database, type Host, openReadOnly, type Statement } from '@bite/host';
import { FULL_DISK_ACCESS, howToGrant } from '@bite/kit/privacy';

export type Parameters = Record<string, string | number | bigint>;

/** A read-only connection to Messages' database. Every query runs to its end, so none holds up the app. */
export class ChatDb {
  /** Differs for a file that has taken this one's place. */
  readonly identity: string;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #columns = new Map<string, ReadonlySet<string>>();
  readonly #remembered = new Map<unknown, unknown>();

  constructor(path: string, identity: string) {
    this.identity = identity;
    this.#database = reading(() => openReadOnly(path));
  }

  all<Row>(sql: string, parameters: Parameters = {}): Row[] {
    return reading(() => {
      let statement = this.#statements.get(sql);
      if (!statement) {
        statement = this.#database.prepare(sql);
        this.#statements.set(sql, statement);
      }
      return statement.all(parameters) as Row[];
    });
  }

  /** The result of a query that names its one column `value`. */
  value<Value>(sql: string, parameters?: Parameters): Value | undefined {
    return this.all<{ value: Value | null }>(sql, parameters)[0]?.value ?? undefined;
  }

  /** Whether this version of macOS has that column. */
  has(table: string, column: string): boolean {
    let columns = this.#columns.get(table);
    if (!columns) {
      const rows = this.all<{ name: string }>('SELECT name FROM pragma_table_info(:table)', { table });
      columns = new Set(rows.map((row) => row.name));
      this.#columns.set(table, columns);
    }
    return columns.has(column);
  }

  /** Changes whenever Messages commits. */
  get revision(): string {
    return `${this.identity}:${this.value<number>('SELECT data_version AS value FROM pragma_data_version')}`;
  }

  /** What `read` gives, kept until the database changes. */
  remember<T>(read: (db: ChatDb, previous: T | undefined) => T): T {
    const { revision } = this;
    const kept = this.#remembered.get(read) as { revision: string; value: T } | undefined;
    if (kept?.revision === revision) return kept.value;
    const value = read(this, kept?.value);
    this.#remembered.set(read, { revision, value });
    return value;
  }

  close(): void {
    this.#database.close();
  }
}

function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new BiteError('app_unavailable', `Messages' chat.db cannot be read: ${BiteError.from(cause).message}.`, {
      fix: 'Try again in a moment. If it is a copy, copy it again together with chat.db-wal.',
      cause,
    });
  }
}

export const FULL_DISK_ACCESS_FIX = `${howToGrant('the program that starts bite (`bite doctor` names it)', FULL_DISK_ACCESS)} and then restart it.`;

const fullDiskAccessRequired = (): BiteError =>
  new BiteError(
    'fda_required',
    'Texts can be read only with Full Disk Access: Messages does not give them to scripts.',
    {
      fix: FULL_DISK_ACCESS_FIX,
    },
  );

const connections = new WeakMap<Host, ChatDb>();

export function closeChatDb(host: Host): void {
  connections.get(host)?.close();
  connections.delete(host);
}

/** Undefined without Full Disk Access. */
export function chatDbUnlessDenied(host: Host): ChatDb | undefined {
  const path = join(host.libraryDir, 'Messages', 'chat.db');
  const open = connections.get(host);
  // Not `fileAccess` first: closing any descriptor of a file drops the locks that SQLite holds on it.
  if (open && open.identity === identify(path)) return open;
  closeChatDb(host);
  const access = host.fileAccess(path);
  if (access === 'absent') throw new BiteError('app_unavailable', `${host.libraryDir} has no Messages/chat.db.`);
  if (access === 'denied' && host.mode === 'library') throw fullDiskAccessRequired();
  if (access === 'denied') return undefined;
  const db = new ChatDb(path, identify(path));
  connections.set(host, db);
  return db;
}

function identify(path: string): string {
  try {
    const { dev, ino } = statSync(path);
    return `${dev}:${ino}`;
  } catch {
    return 'gone';
  }
}

export function requireChatDb(host: Host): ChatDb {
  const db = chatDbUnlessDenied(host);
  if (!db) throw fullDiskAccessRequired();
  return db;
}
