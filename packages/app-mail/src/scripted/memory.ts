// What the scripting route keeps between processes, so that a search needs no Apple Event.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, type Host, openVersioned } from '@bite/host';
import type { ListedAccount } from '../reader.ts';

interface Memory {
  accounts: readonly ListedAccount[];
  /** Of the crawl under way. */
  progress: { processed: number; found: number };
  /** When the last crawl listed the mailboxes, and the time of the newest message that it left out of the index. */
  coverage: { listedAt: number; lacksUntil?: number };
}

const MIGRATIONS = ['CREATE TABLE memory (key TEXT PRIMARY KEY, json TEXT NOT NULL)'];

const pathOf = ({ stateDir }: Host): string => join(stateDir, 'mail', 'scripting.sqlite');

/** Held for as long as a crawl keeps Mail busy. */
export const crawlLockPath = ({ stateDir }: Host): string => join(stateDir, 'mail', 'crawl.lock');

function withDatabase<T>(host: Host, work: (database: Database) => T): T {
  const database = openVersioned(pathOf(host), MIGRATIONS);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

export function recall<Key extends keyof Memory>(host: Host, key: Key): Memory[Key] | undefined {
  if (!existsSync(pathOf(host))) return undefined;
  const row = withDatabase(host, (database) => database.prepare('SELECT json FROM memory WHERE key = ?').get(key));
  return row && (JSON.parse((row as { json: string }).json) as Memory[Key]);
}

export function remember<Key extends keyof Memory>(host: Host, key: Key, value: Memory[Key]): void {
  const upsert =
    'INSERT INTO memory VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json WHERE json != excluded.json';
  withDatabase(host, (database) => database.prepare(upsert).run(key, JSON.stringify(value)));
}
