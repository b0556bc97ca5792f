import { existsSync } from 'node:fs';
import { type Database, openWritable } from './sqlite.ts';

// Node has no file locks. SQLite's are the kernel's, so they die with their process.

const SQLITE_BUSY = 5;

export interface Lock {
  release(): void;
}

/** Keeps a held lock's connection from the garbage collector. */
const held = new Set<Database>();

function attempt(path: string, waitMs: number, sql: string): Database | undefined {
  const database = openWritable(path, waitMs);
  try {
    database.exec(sql);
    return database;
  } catch (error) {
    database.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}

/** Takes the lock, blocking for at most `waitMs`. Undefined if another holder has it. */
export function tryLock(path: string, waitMs: number = 20): Lock | undefined {
  const database = attempt(path, waitMs, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  if (!database) return undefined;
  held.add(database);
  return {
    release(): void {
      if (held.delete(database)) database.close();
    },
  };
}

export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false;
  const database = attempt(path, 0, 'PRAGMA user_version');
  database?.close();
  return database === undefined;
}
