import { type BigIntStats, statSync } from 'node:fs';
import { BiteError, type Database, openReadOnly, type Statement } from '@bite/host';

export type Value = string | number | Uint8Array;

const MOST_STATEMENTS = 200;
/** Holds the rows of 100,000 messages, which makes looking up scattered ones three times faster. */
const CACHE_KILOBYTES = 16_000;
/** A write shows in a file's time a moment before its commit can be read. */
const SETTLED_AFTER_MS = 2000;

const statOf = (path: string): BigIntStats | undefined => statSync(path, { bigint: true, throwIfNoEntry: false });
const markOf = (file: BigIntStats | undefined): string =>
  file?.size ? `${file.ino}.${file.size}.${file.mtimeNs}` : '';

function explain(cause: unknown): BiteError {
  const { message } = cause as Error;
  // The driver gives no result code for a failure to prepare.
  const isLocked = message.includes('is locked');
  return new BiteError(isLocked ? 'timeout' : 'app_unavailable', `Mail's database cannot be read: ${message}`, {
    fix: isLocked ? 'Mail is busy with it. Try again shortly.' : 'Open Mail, let it finish any import, and try again.',
    cause,
  });
}

/**
 * One of Mail's databases, read in place. Every query gives one value and is over at once, so that it
 * never holds up Mail's checkpoints. Many rows come as one JSON text, which is several times faster.
 */
export class AppleDatabase {
  readonly #path: string;
  readonly #statements = new Map<string, Statement>();
  #database: Database | undefined;
  #file = '';
  #connections = 0;

  constructor(path: string) {
    this.#path = path;
  }

  /** Changes when the file was rewritten or replaced, after which nothing read from it before holds. */
  get generation(): number {
    return this.#connections;
  }

  /** Follows a replaced file, and returns a value that changes with each of Mail's commits. */
  revision(): string {
    const file = markOf(statOf(this.#path));
    if (file !== this.#file) this.#disconnect();
    this.#file = file;
    const version = this.value<number>('PRAGMA data_version');
    return `${this.#connections}.${version}`;
  }

  /** Like `revision`, but comparable between processes. Undefined just after a write. */
  fingerprint(): string | undefined {
    const files = [this.#path, `${this.#path}-wal`].map(statOf).filter((file) => file?.size);
    const isSettled = files.every((file) => Date.now() - Number(file?.mtimeMs) > SETTLED_AFTER_MS);
    return isSettled ? files.map(markOf).join() : undefined;
  }

  value<T>(sql: string, ...values: Value[]): T {
    try {
      const [row = {}] = this.#prepare(sql).all(...values) as object[];
      return Object.values(row)[0] as T;
    } catch (error) {
      this.#disconnect();
      throw explain(error);
    }
  }

  json<T>(sql: string, ...values: Value[]): T {
    return JSON.parse(this.value<string>(sql, ...values)) as T;
  }

  #prepare(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (statement) return statement;
    if (!this.#database) {
      this.#database = openReadOnly(this.#path);
      this.#connections++;
      this.#database.exec(`PRAGMA cache_size = -${CACHE_KILOBYTES}`);
    }
    if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
    statement = this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #disconnect(): void {
    this.#statements.clear();
    this.#database?.close();
    this.#database = undefined;
  }
}
