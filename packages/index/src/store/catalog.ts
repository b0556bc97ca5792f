import {
  BiteError,
  type Database,
  inTransaction,
  openVersioned,
  openWritable,
  type Statement,
  tryLock,
} from '@bite/host';
import { inodeOf, type Layout } from './layout.ts';
import { MIGRATIONS } from './schema.ts';

export type Value = string | number | Uint8Array | null;

export interface Problem {
  at: number;
  message: string;
  /** The index itself was harmed, which searches then mention for a while. */
  damage: number;
}

const SQLITE = { busy: 5, ioError: 10, corrupt: 11, full: 13, notADatabase: 26 };
const OPEN_WAIT_MS = 10_000;
const KEPT_PROBLEMS = 8;
const DAMAGED = 'The index was damaged, and is being built again.';

const sqliteCode = (error: unknown): number => ((error as { errcode?: number }).errcode ?? 0) & 0xff;

/** A page that SQLite rejects, or a value that no longer inflates or parses. */
const isDamage = (error: unknown): boolean =>
  [SQLITE.corrupt, SQLITE.notADatabase].includes(sqliteCode(error)) ||
  error instanceof SyntaxError ||
  String((error as NodeJS.ErrnoException).code).startsWith('Z_');

const busy = (): BiteError =>
  new BiteError('index_lock_error', 'Another process is writing the index.', { fix: 'Try again.' });

function connect(layout: Layout): Database {
  layout.create();
  // Both settings stay with the file, and must come before its first table. Large pages waste less on long texts.
  const blank = openWritable(layout.catalog);
  try {
    blank.exec('PRAGMA page_size = 16384; PRAGMA journal_mode = WAL');
    const database = openVersioned(layout.catalog, MIGRATIONS);
    database.exec('PRAGMA synchronous = NORMAL; PRAGMA cache_size = -6000; PRAGMA journal_size_limit = 20000000');
    return database;
  } finally {
    blank.close();
  }
}

/**
 * The index's one source of truth: every item, its text, and the cursors. Any process writes it, a
 * transaction at a time, so a batch and its cursor are stored together or not at all.
 */
export class Catalog {
  readonly layout: Layout;
  readonly #database: Database;
  readonly #inode: number | undefined;
  readonly #statements = new Map<string, Statement>();
  readonly #remembered = new Map<string, unknown>();
  #dataVersion = 0;

  /** Starts a new one in place of a catalog that cannot be opened, or of the one given as damaged. */
  static open(layout: Layout, damaged?: Catalog): Catalog {
    // Without this, two processes that met the same damage would each discard the other's fresh start.
    const lock = tryLock(layout.lock('open'), OPEN_WAIT_MS);
    if (!lock) throw busy();
    try {
      try {
        if (!damaged || damaged.isGone) return new Catalog(layout);
      } catch (error) {
        if (!isDamage(error)) throw error;
      }
      layout.discard();
      const catalog = new Catalog(layout);
      catalog.report(DAMAGED, { damage: true });
      return catalog;
    } finally {
      lock.release();
    }
  }

  private constructor(layout: Layout) {
    this.layout = layout;
    this.#database = connect(layout);
    this.#inode = inodeOf(layout.catalog);
  }

  /** Wiped or replaced, by this process or another. */
  get isGone(): boolean {
    return !this.#database.isOpen || inodeOf(this.layout.catalog) !== this.#inode;
  }

  /** For the SQL that `read` and `write` run. */
  sql(text: string): Statement {
    let statement = this.#statements.get(text);
    if (!statement) {
      statement = this.#database.prepare(text);
      this.#statements.set(text, statement);
    }
    return statement;
  }

  all<Row>(text: string, ...values: Value[]): Row[] {
    return this.sql(text).all(...values) as Row[];
  }

  /** The first column of the first row. */
  value<T>(text: string, ...values: Value[]): T {
    return Object.values(this.sql(text).get(...values) ?? {})[0] as T;
  }

  /** The `doc` of every row. One JSON value crosses from SQLite several times faster than as many rows. */
  docs(text: string, ...values: Value[]): number[] {
    return JSON.parse(this.value(`SELECT json_group_array(doc) FROM (${text})`, ...values)) as number[];
  }

  define(name: string, implementation: (...values: never[]) => Value): void {
    this.#database.function(name, { deterministic: true }, implementation as (...values: unknown[]) => Value);
  }

  /** Runs `work` on one state of the catalog, whatever others write meanwhile. */
  read<T>(work: () => T): T {
    return this.#guard(() => {
      if (this.#database.isTransaction) return work();
      this.sql('BEGIN').run();
      try {
        this.#noticeChanges();
        return work();
      } finally {
        if (this.#database.isOpen && this.#database.isTransaction) this.sql('COMMIT').run();
      }
    });
  }

  /** A read whose result is kept until the catalog changes. */
  remember<T>(key: string, work: () => T): T {
    if (!this.#database.isTransaction) this.#guard(() => this.#noticeChanges());
    if (this.#remembered.has(key)) return this.#remembered.get(key) as T;
    return this.read(() => {
      const value = work();
      this.#remembered.set(key, value);
      return value;
    });
  }

  write<T>(work: () => T): T {
    if (this.isGone) throw new BiteError('index_error', 'The index was removed while it was being written.');
    this.#remembered.clear();
    try {
      return this.#guard(() => inTransaction(this.#database, work));
    } finally {
      this.#remembered.clear();
    }
  }

  /** Copies what is live to fresh pages, so that no old one keeps a trace. */
  vacuum(): void {
    this.#guard(() => this.#database.exec('VACUUM'));
  }

  /** False while a reader still needs the log. */
  emptyLog(): boolean {
    return this.#guard(() => this.value<number>('PRAGMA wal_checkpoint(TRUNCATE)') === 0);
  }

  /** Keeps a line for `index_status`. */
  report(message: string, { damage = false } = {}): void {
    this.write(() => {
      this.sql('INSERT INTO problems VALUES (?, ?, ?)').run(Date.now(), message, Number(damage));
      this.sql('DELETE FROM problems WHERE rowid <= last_insert_rowid() - ?').run(KEPT_PROBLEMS);
    });
  }

  problems(): Problem[] {
    return this.remember('problems', () => this.all<Problem>('SELECT * FROM problems ORDER BY rowid DESC'));
  }

  close(): void {
    if (this.#database.isOpen) this.#database.close();
  }

  #noticeChanges(): void {
    const version = this.value<number>('PRAGMA data_version');
    if (version !== this.#dataVersion) this.#remembered.clear();
    this.#dataVersion = version;
  }

  #guard<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      if (isDamage(cause)) {
        Catalog.open(this.layout, this).close();
        throw new BiteError('index_error', DAMAGED, { cause });
      }
      if (sqliteCode(cause) === SQLITE.busy) throw busy();
      if (![SQLITE.full, SQLITE.ioError].includes(sqliteCode(cause))) throw cause;
      throw new BiteError('index_ingest_failed', `The index could not be written: ${(cause as Error).message}.`, {
        fix: 'Free some disk space. Indexing goes on from where it stopped.',
        cause,
      });
    }
  }
}
