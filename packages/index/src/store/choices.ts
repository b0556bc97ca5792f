import { rmSync } from 'node:fs';
import { BiteError, type Database, inTransaction, openVersioned, type Statement } from '@bite/host';
import { inodeOf } from './layout.ts';

/** A whole app, or one of its accounts or containers by id. */
export interface Scope {
  app: string;
  place?: string;
}

export interface Chosen {
  forgotten: readonly Scope[];
  noBody: boolean;
}

const MIGRATIONS = [
  `CREATE TABLE forgotten (app TEXT, place TEXT, PRIMARY KEY (app, place));
   CREATE TABLE options (noBody INTEGER NOT NULL);
   INSERT INTO options VALUES (0);`,
];
const WHOLE_APP = '';
const NOTHING: Chosen = { forgotten: [], noBody: false };

/** What the user has kept out of the index. Unlike the index it cannot be made again, so it has a file of its own. */
export class Choices {
  readonly #path: string;
  #database: Database | undefined;
  #inode: number | undefined;
  #select: Statement | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  read(): Chosen {
    if (this.#follow() === undefined) return NOTHING;
    try {
      this.#select ??= this.#open().prepare('SELECT app, place, noBody FROM options LEFT JOIN forgotten');
      const rows = this.#select.all() as { app: string | null; place: string; noBody: number }[];
      const forgotten = rows.flatMap(({ app, place }) => (app ? { app, ...(place !== WHOLE_APP && { place }) } : []));
      return { forgotten, noBody: rows[0]?.noBody === 1 };
    } catch (cause) {
      if (cause instanceof BiteError) throw cause;
      this.close();
      throw new BiteError('index_unavailable', 'The record of what the index must forget cannot be read.', {
        fix: `Restore ${this.#path} from a backup, or delete it and run index_forget again.`,
        cause,
      });
    }
  }

  forget(scopes: readonly Scope[]): void {
    const database = this.#open();
    const insert = database.prepare('INSERT OR IGNORE INTO forgotten VALUES (?, ?)');
    inTransaction(database, () => {
      for (const { app, place } of scopes) insert.run(app, place ?? WHOLE_APP);
    });
  }

  setNoBody(noBody: boolean): void {
    this.#open().prepare('UPDATE options SET noBody = ?').run(Number(noBody));
  }

  clear(): void {
    this.close();
    rmSync(this.#path, { force: true });
  }

  close(): void {
    this.#database?.close();
    this.#database = this.#select = undefined;
  }

  /** Lets go of a file that was wiped or restored since, and gives the inode of the one that is there now. */
  #follow(): number | undefined {
    const inode = inodeOf(this.#path);
    if (inode !== this.#inode) this.close();
    this.#inode = inode;
    return inode;
  }

  #open(): Database {
    this.#follow();
    this.#database ??= openVersioned(this.#path, MIGRATIONS);
    this.#inode ??= inodeOf(this.#path);
    return this.#database;
  }
}
