import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { IsGone } from '../api/hooks.ts';
import { type Database, inTransaction, openVersioned } from './sqlite.ts';

type Value = string | number | null;

const MIGRATIONS = [
  `CREATE TABLE plans (key TEXT PRIMARY KEY, made INTEGER NOT NULL, plugin TEXT NOT NULL, places TEXT, plan TEXT);
   CREATE TABLE attempts (key TEXT PRIMARY KEY, made INTEGER NOT NULL, plugin TEXT NOT NULL, places TEXT,
     request TEXT NOT NULL, state TEXT NOT NULL, pid INTEGER NOT NULL, result TEXT);
   CREATE TABLE approved_recipients (key TEXT PRIMARY KEY);
   CREATE TABLE jobs (key TEXT PRIMARY KEY, made INTEGER NOT NULL, plugin TEXT NOT NULL, places TEXT,
     name TEXT NOT NULL, singleton TEXT, rights TEXT NOT NULL, state TEXT NOT NULL, updated INTEGER NOT NULL,
     pid INTEGER NOT NULL, claimed INTEGER NOT NULL DEFAULT 0, crashes INTEGER NOT NULL DEFAULT 0,
     cancel INTEGER NOT NULL DEFAULT 0, progress TEXT, error TEXT, result TEXT, checkpoint TEXT);
   CREATE TABLE job_inputs (key TEXT PRIMARY KEY REFERENCES jobs ON DELETE CASCADE, input TEXT);`,
];

/** What purging leaves of a row: a plan's or an attempt's bare key still stops a blind confirm or repeat. */
const PURGES = {
  plans: 'UPDATE plans SET places = NULL, plan = NULL WHERE key = ?',
  attempts: 'UPDATE attempts SET places = NULL, result = NULL WHERE key = ?',
  jobs: 'DELETE FROM jobs WHERE key = ?',
};

export const toColumn = (value: unknown): string | null => JSON.stringify(value) ?? null;

export const fromColumn = <T>(text: string | null): T | undefined =>
  text === null ? undefined : (JSON.parse(text) as T);

/** The host's own records, shared by every bite process. The file is opened on first use. */
export class State {
  readonly #path: string;
  #open: Database | undefined;

  constructor(stateDir: string) {
    this.#path = join(stateDir, 'state.db');
  }

  get exists(): boolean {
    return this.#open !== undefined || existsSync(this.#path);
  }

  get #database(): Database {
    this.#open ??= openVersioned(this.#path, MIGRATIONS);
    return this.#open;
  }

  run(sql: string, ...values: Value[]): number {
    return Number(this.#database.prepare(sql).run(...values).changes);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.exists ? (this.#database.prepare(sql).all(...values) as Row[]) : [];
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  atomically<T>(work: () => T): T {
    return inTransaction(this.#database, work);
  }

  async purge(isGone: IsGone): Promise<void> {
    for (const [table, purge] of Object.entries(PURGES)) {
      const rows = this.all<{ key: string; plugin: string; places: string | null }>(
        `SELECT key, plugin, places FROM ${table}`,
      );
      for (const { key, plugin, places } of rows)
        if (await isGone(plugin, fromColumn(places) ?? [])) this.run(purge, key);
    }
  }

  close(): void {
    this.#open?.close();
    this.#open = undefined;
  }
}
