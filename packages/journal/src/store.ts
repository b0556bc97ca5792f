import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Change,
  type Database,
  type Done,
  type Host,
  type IsGone,
  type Outcome,
  openVersioned,
  type Place,
} from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';

const KEPT_MS = 30 * DAY_MS;

const MIGRATIONS = [
  `CREATE TABLE changes (
     id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, client TEXT NOT NULL, app TEXT NOT NULL,
     tool TEXT NOT NULL, summary TEXT NOT NULL, state TEXT NOT NULL, error TEXT, irreversible TEXT,
     undone INTEGER NOT NULL DEFAULT 0, places TEXT NOT NULL, done TEXT)`,
];

export interface Entry {
  id: number;
  time: number;
  client: string;
  app: string;
  tool: string;
  summary: string;
  /** `unknown` from before the change until after it, so a crash leaves just that. */
  state: Outcome['state'];
  error: string | null;
  /** Why it cannot be undone, if that was known from the start. */
  irreversible: string | null;
  undone: number;
}

const ENTRY = 'id, time, client, app, tool, summary, state, error, irreversible, undone';

function whyIrreversible({ tool, plan }: Change): string | null {
  if (plan.irreversible) return plan.irreversible;
  if (tool.undo) return null;
  return tool.effect === 'send' ? 'What was sent cannot be called back.' : `${tool.name} cannot be undone.`;
}

/** The record of what bite changed, in `journal.db`. */
export class Journal {
  static readonly #open = new WeakMap<Host, Journal>();
  readonly #database: Database;

  private constructor(path: string) {
    this.#database = openVersioned(path, MIGRATIONS);
  }

  static #pathOf(host: Host): string {
    return join(host.stateDir, 'journal.db');
  }

  static exists(host: Host): boolean {
    return existsSync(Journal.#pathOf(host));
  }

  /** The host's journal, less what has grown too old. */
  static of(host: Host): Journal {
    const journal = Journal.#open.get(host) ?? new Journal(Journal.#pathOf(host));
    Journal.#open.set(host, journal);
    journal.#database.prepare('DELETE FROM changes WHERE time < ?').run(Date.now() - KEPT_MS);
    return journal;
  }

  static close(host: Host): void {
    const journal = Journal.#open.get(host);
    if (journal) journal.#database.close();
    Journal.#open.delete(host);
  }

  begin(change: Change): number {
    const { caller, plugin, tool, plan } = change;
    const { lastInsertRowid } = this.#database
      .prepare(
        "INSERT INTO changes (time, client, app, tool, summary, irreversible, places, state) VALUES (?, ?, ?, ?, ?, ?, ?, 'unknown')",
      )
      .run(
        Date.now(),
        caller.client,
        plugin,
        tool.name,
        plan.summary,
        whyIrreversible(change),
        JSON.stringify(plan.places ?? []),
      );
    return Number(lastInsertRowid);
  }

  /** Keeps the content of a change only where an undo can use it. */
  complete(id: number, change: Change, outcome: Outcome): void {
    const undoable = outcome.state === 'done' && !whyIrreversible(change);
    const done = undoable
      ? JSON.stringify({ data: change.plan.data, result: outcome.result, kept: outcome.kept })
      : null;
    // Only the code: a message may name something that is hidden later.
    const error = outcome.state === 'done' ? null : outcome.error.code;
    this.#database
      .prepare('UPDATE changes SET state = ?, error = ?, done = ? WHERE id = ?')
      .run(outcome.state, error, done, id);
  }

  /** Newest first. */
  list({ before, since, limit }: { before?: number; since?: number; limit: number }): Entry[] {
    return this.#database
      .prepare(`SELECT ${ENTRY} FROM changes WHERE id < ? AND time >= ? ORDER BY id DESC LIMIT ?`)
      .all(before ?? Number.MAX_SAFE_INTEGER, since ?? 0, limit) as unknown as Entry[];
  }

  /** That entry or, without an id, the last change that took effect, or may have, and still stands. */
  find(id: number | undefined): (Entry & { places: Place[]; done: Done | undefined }) | undefined {
    const [condition, ...values] =
      id === undefined ? ["state != 'failed' AND NOT undone AND tool != 'undo'"] : (['id = ?', id] as const);
    const row = this.#database
      .prepare(`SELECT * FROM changes WHERE ${condition} ORDER BY id DESC LIMIT 1`)
      .get(...(values as number[])) as (Entry & { places: string; done: string | null }) | undefined;
    return (
      row && {
        ...row,
        places: JSON.parse(row.places) as Place[],
        done: row.done === null ? undefined : (JSON.parse(row.done) as Done),
      }
    );
  }

  /** False if it was so already, as when two undos race. */
  setUndone(id: number, undone: boolean): boolean {
    const flag = Number(undone);
    return (
      this.#database.prepare('UPDATE changes SET undone = ? WHERE id = ? AND undone != ?').run(flag, id, flag).changes >
      0
    );
  }

  count(): number {
    return (this.#database.prepare('SELECT count(*) AS count FROM changes').get() as { count: number }).count;
  }

  clear(): number {
    return Number(this.#database.prepare('DELETE FROM changes').run().changes);
  }

  async purge(isGone: IsGone): Promise<void> {
    const rows = this.#database.prepare('SELECT id, app, places FROM changes').all() as {
      id: number;
      app: string;
      places: string;
    }[];
    const gone: number[] = [];
    for (const { id, app, places } of rows) if (await isGone(app, JSON.parse(places) as Place[])) gone.push(id);
    this.#database
      .prepare('DELETE FROM changes WHERE id IN (SELECT value FROM json_each(?))')
      .run(JSON.stringify(gone));
  }
}
