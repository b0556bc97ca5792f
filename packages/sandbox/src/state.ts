import { join } from 'node:path';
import { type Awaitable, type Database, openWritable, type Runtime, type Statement } from '@bite/host';
import type { Collection, Mac } from './app.ts';
import { sizeIn } from './faults.ts';
import { appDir } from './layout.ts';

/** Another helper may be in the middle of a bulk change. */
const PATIENCE_MS = 120_000;

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = OFF;
  CREATE TABLE IF NOT EXISTS items (collection TEXT, id TEXT, json TEXT NOT NULL, UNIQUE (collection, id));
  CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL);`;

const APPLE_EVENTS = 'apple events';

type Place = Pick<Runtime, 'stateDir' | 'libraryDir' | 'env'>;

/** What one app keeps between calls, shared by every process that serves it. */
export class AppState implements Mac {
  readonly libraryDir: string;
  readonly stateDir: string;
  readonly size: Mac['size'];
  readonly notify: Mac['notify'];
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #lists = new Map<string, { version: number; items: readonly unknown[] }>();

  constructor(place: Place, app: string, notify: Mac['notify'] = () => {}) {
    this.libraryDir = place.libraryDir;
    this.stateDir = appDir(place.stateDir, app);
    this.size = sizeIn(place.env);
    this.notify = notify;
    this.#database = openWritable(join(this.stateDir, 'state.sqlite'), PATIENCE_MS);
    this.#database.exec(SCHEMA);
  }

  collection<Item>(name: string): Collection<Item> {
    const parse = (row: unknown): Item => JSON.parse((row as { json: string }).json) as Item;
    const counter = `changes to ${name}`;
    return {
      all: () => {
        const version = this.#counter(counter);
        const cached = this.#lists.get(name);
        if (cached?.version === version) return cached.items as Item[];
        const items = this.#sql('SELECT json FROM items WHERE collection = ? ORDER BY rowid').all(name).map(parse);
        this.#lists.set(name, { version, items });
        return items;
      },
      get: (id) => {
        const row: unknown = this.#sql('SELECT json FROM items WHERE collection = ? AND id = ?').get(name, id);
        return row ? parse(row) : undefined;
      },
      put: (id, item) => {
        const upsert = 'INSERT INTO items VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json';
        this.#sql(upsert).run(name, id, JSON.stringify(item));
        this.#raise(counter, 1);
      },
      delete: (id) => {
        const { changes } = this.#sql('DELETE FROM items WHERE collection = ? AND id = ?').run(name, id);
        this.#raise(counter, changes);
        return changes > 0;
      },
    };
  }

  revision(): string {
    const sum = this.#sql('SELECT total(value) AS value FROM counters WHERE name != ?').get(APPLE_EVENTS);
    return String((sum as { value: number }).value);
  }

  get appleEvents(): number {
    return this.#counter(APPLE_EVENTS);
  }

  countAppleEvents(count: number): void {
    this.#raise(APPLE_EVENTS, count);
  }

  /** Keeps other processes from the app meanwhile. What `work` did before it failed stays done. */
  async exclusively<T>(work: () => Awaitable<T>): Promise<T> {
    this.#database.exec('BEGIN IMMEDIATE');
    try {
      return await work();
    } finally {
      this.#database.exec('COMMIT');
    }
  }

  close(): void {
    this.#database.close();
  }

  #counter(name: string): number {
    const row = this.#sql('SELECT value FROM counters WHERE name = ?').get(name) as { value: number } | undefined;
    return row?.value ?? 0;
  }

  #raise(name: string, by: number | bigint): void {
    this.#sql('INSERT INTO counters VALUES (?, ?) ON CONFLICT DO UPDATE SET value = value + excluded.value').run(
      name,
      by,
    );
  }

  #sql(text: string): Statement {
    const statement = this.#statements.get(text) ?? this.#database.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }
}
