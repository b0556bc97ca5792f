import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Sqlite from '@photostructure/sqlite';
import { BiteError } from '../api/errors.ts';

export type Database = Sqlite.DatabaseSyncInstance;
export type Statement = Sqlite.StatementSyncInstance;

const BUSY_TIMEOUT_MS = 5000;

// Required on first use: listing tools must not pay for the native module.
function connect(path: string, options: Sqlite.DatabaseSyncOptions): Database {
  const { DatabaseSync } = createRequire(import.meta.url)('@photostructure/sqlite') as typeof Sqlite;
  return new DatabaseSync(path, options);
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function connectToRead(path: string): Database {
  const options = { readOnly: true, timeout: BUSY_TIMEOUT_MS };
  const wal = statSync(`${path}-wal`, { throwIfNoEntry: false });
  if ((wal && existsSync(`${path}-shm`)) || isWritable(dirname(path))) return connect(path, options);
  // A read-only backup: SQLite cannot make the two side files, and without them no app has the database open.
  const url = pathToFileURL(path).href;
  if (!wal) return connect(`${url}?immutable=1`, options);
  // With no locks to take and no one to share with, SQLite indexes the WAL in memory.
  const database = connect(`${url}?vfs=unix-none`, options);
  database.exec('PRAGMA locking_mode = EXCLUSIVE');
  return database;
}

const readers = new Map<string, Database[]>();
const readersOf = (path: string): Database[] => readers.get(path)?.filter((database) => database.isOpen) ?? [];

/** Such a file must not be opened in any other way: closing any descriptor of it drops this process's locks on it. */
export const isBeingRead = (path: string): boolean => readersOf(path).length > 0;

/** Opens one of Apple's databases in place, so that rows still in its WAL are seen. */
export function openReadOnly(path: string): Database {
  const database = connectToRead(path);
  readers.set(path, [...readersOf(path), database]);
  return database;
}

/** Opens or creates a database that only this user can read. */
export function openWritable(path: string, timeoutMs: number = BUSY_TIMEOUT_MS): Database {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Only a new file is touched: closing any descriptor of a file drops this process's locks on it.
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  return connect(path, { timeout: timeoutMs });
}

export function inTransaction<T>(database: Database, work: () => T): T {
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    database.exec('COMMIT');
    return result;
  } catch (error) {
    if (database.isTransaction) database.exec('ROLLBACK');
    throw error;
  }
}

/**
 * Opens a database of bite's own. Its format's version is the number of migrations, and a newer one
 * is left alone. Deleted rows are overwritten, so what is purged leaves the disk.
 */
export function openVersioned(path: string, migrations: readonly string[]): Database {
  const database = openWritable(path);
  const version = (): number =>
    (database.prepare('PRAGMA user_version').get() as { user_version: number }).user_version;
  if (version() > migrations.length) {
    database.close();
    throw new BiteError('newer_format', `${path} was written by a newer bite.`, {
      fix: 'Restart this program so that it runs the newer bite.',
    });
  }
  database.exec('PRAGMA secure_delete = ON');
  if (version() < migrations.length) {
    inTransaction(database, () => {
      for (const migration of migrations.slice(version())) database.exec(migration);
      database.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }
  return database;
}
