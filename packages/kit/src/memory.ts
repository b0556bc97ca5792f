import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, type Host, openVersioned } from '@bite/host';

const MIGRATIONS = ['CREATE TABLE memory (key TEXT PRIMARY KEY, json TEXT NOT NULL)'];

export interface Memory<Facts> {
  recall: <Key extends keyof Facts & string>(host: Host, key: Key) => Facts[Key] | undefined;
  remember: <Key extends keyof Facts & string>(host: Host, key: Key, value: Facts[Key]) => void;
}

/** What an app's scripting route keeps between processes, so that a search needs no Apple Event. */
export function scriptingMemory<Facts>(app: string): Memory<Facts> {
  const pathOf = ({ stateDir }: Host): string => join(stateDir, app, 'scripting.sqlite');

  function withDatabase<T>(host: Host, work: (database: Database) => T): T {
    const database = openVersioned(pathOf(host), MIGRATIONS);
    try {
      return work(database);
    } finally {
      database.close();
    }
  }

  return {
    recall(host, key) {
      if (!existsSync(pathOf(host))) return undefined;
      const row = withDatabase(host, (database) => database.prepare('SELECT json FROM memory WHERE key = ?').get(key));
      return row && JSON.parse((row as { json: string }).json);
    },
    remember(host, key, value) {
      const upsert =
        'INSERT INTO memory VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json WHERE json != excluded.json';
      withDatabase(host, (database) => database.prepare(upsert).run(key, JSON.stringify(value)));
    },
  };
}
