import { type BigIntStats, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { BiteError, type Database, type Host, openReadOnly, type Statement } from '@bite/host';

export type Value = string | number | bigint | Uint8Array;
/** Values in order, or one object of them by name. */
type Parameters = Value[] | [Record<string, Value>];

const MOST_STATEMENTS = 200;
/** Holds the rows of 100,000 mails, which makes looking up scattered ones three times faster. */
const CACHE_KILOBYTES = 16_000;
/** A write shows in a file's time a moment before its commit can be read. */
const SETTLED_AFTER_MS = 2000;

const statOf = (path: string): BigIntStats | undefined => statSync(path, { bigint: true, throwIfNoEntry: false });
const markOf = (file: BigIntStats | undefined): string =>
  file?.size ? `${file.ino}.${file.size}.${file.mtimeNs}` : '';

/** One of an app's own databases, read in place. Every query runs to its end, so none holds up the app's checkpoints. */
export class AppleDatabase {
  readonly path: string;
  readonly #app: string;
  readonly #statements = new Map<string, Statement>();
  readonly #columns = new Map<string, readonly string[]>();
  readonly #remembered = new Map<unknown, { revision: string; value: unknown }>();
  #database: Database | undefined;
  #file = '';
  #connections = 0;

  constructor(app: string, path: string) {
    this.#app = app;
    this.path = path;
  }

  /** Changes when the file was rewritten or replaced, after which nothing read from it before holds. */
  get generation(): number {
    return this.#connections;
  }

  /** Follows a replaced file, and returns a value that changes with each of the app's commits. */
  revision(): string {
    const file = markOf(statOf(this.path));
    if (file !== this.#file) this.close();
    this.#file = file;
    const version = this.value<number>('PRAGMA data_version');
    return `${this.#connections}.${version}`;
  }

  /** Like `revision`, but comparable between processes. Undefined just after a write. */
  fingerprint(): string | undefined {
    const files = [this.path, `${this.path}-wal`].map(statOf).filter((file) => file?.size);
    const isSettled = files.every((file) => Date.now() - Number(file?.mtimeMs) > SETTLED_AFTER_MS);
    return isSettled ? files.map(markOf).join() : undefined;
  }

  all<Row>(sql: string, ...parameters: Parameters): Row[] {
    try {
      return this.#prepare(sql).all(...parameters) as Row[];
    } catch (error) {
      this.close();
      throw this.#explain(error);
    }
  }

  /** The first column of the first row. */
  value<T>(sql: string, ...parameters: Parameters): T {
    const [row = {}] = this.all<object>(sql, ...parameters);
    return Object.values(row)[0] as T;
  }

  /** Many rows come several times faster as one JSON text. */
  json<T>(sql: string, ...parameters: Parameters): T {
    return JSON.parse(this.value<string>(sql, ...parameters)) as T;
  }

  /** They differ between versions of macOS. A table that is absent has none. */
  columnsOf(table: string): readonly string[] {
    const columns =
      this.#columns.get(table) ?? this.json<string[]>('SELECT json_group_array(name) FROM pragma_table_info(?)', table);
    this.#columns.set(table, columns);
    return columns;
  }

  /** What `read` gives, kept until the database changes. */
  remember<T>(read: (database: AppleDatabase, previous: T | undefined) => T): T {
    const revision = this.revision();
    const kept = this.#remembered.get(read) as { revision: string; value: T } | undefined;
    if (kept?.revision === revision) return kept.value;
    const value = read(this, kept?.value);
    this.#remembered.set(read, { revision, value });
    return value;
  }

  /** The next query opens it again. */
  close(): void {
    this.#statements.clear();
    this.#columns.clear();
    // The driver keeps a connection until its statements are collected, and the collector cannot see its cache.
    this.#database?.exec('PRAGMA shrink_memory');
    this.#database?.close();
    this.#database = undefined;
  }

  #prepare(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (statement) return statement;
    if (!this.#database) {
      this.#database = openReadOnly(this.path);
      this.#connections++;
      this.#database.exec(`PRAGMA cache_size = -${CACHE_KILOBYTES}`);
    }
    if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
    statement = this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explain(cause: unknown): BiteError {
    const { message } = BiteError.from(cause);
    const file = basename(this.path);
    // The driver gives no result code for a failure to prepare.
    const [code, fix] = message.includes('is locked')
      ? ['timeout', `${this.#app} is busy with it. Try again shortly.`]
      : ['app_unavailable', `Open ${this.#app} and try again. A copy needs "${file}-wal" too, in a writable folder.`];
    return new BiteError(code, `The ${this.#app} database ${file} cannot be read: ${message}.`, { fix, cause });
  }
}

const connections = new WeakMap<Host, Map<string, AppleDatabase>>();

/** This process's one connection to that file, which ends with the host. */
function databaseAt(host: Host, app: string, path: string): AppleDatabase {
  const open = connections.get(host) ?? new Map<string, AppleDatabase>();
  connections.set(host, open);
  const known = open.get(path);
  if (known) return known;
  const database = new AppleDatabase(app, path);
  open.set(path, database);
  host.hooks.close.tap(app, () => database.close());
  return database;
}

/** An app's database, or why scripting has to do instead. A copied Library has no scripting, so there it throws. */
export function findDatabase(host: Host, app: string, relativePath: string): AppleDatabase | 'denied' | 'absent' {
  const path = join(host.libraryDir, relativePath);
  const access = host.fileAccess(path);
  if (access === 'readable') return databaseAt(host, app, path);
  if (host.mode !== 'library') return access;
  throw access === 'denied'
    ? new BiteError('fda_required', `${path} may not be read.`, { fix: 'Name a copy that this program may read.' })
    : new BiteError('app_unavailable', `${host.libraryDir} has no ${relativePath}.`);
}
