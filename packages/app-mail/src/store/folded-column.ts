import type { AppleDatabase } from '@bite/kit/apple-database';
import { fold } from '@bite/kit/fold';

const LINE_END = '\n';

/**
 * A text of each row of one table, folded and held in one buffer, since SQLite can ignore neither
 * accents nor the case of most scripts. Mail only adds to these tables, so only new rows are read.
 */
export class FoldedColumn {
  readonly #database: AppleDatabase;
  readonly #newRows: string;
  #generation = 0;
  #lines = Buffer.alloc(0);
  /** For each line, its row and where it ends. */
  #rows: number[] = [];
  #ends: number[] = [];

  constructor(database: AppleDatabase, table: string, text: string) {
    this.#database = database;
    this.#newRows = `SELECT json_array(json_group_array(ROWID), json_group_array(ifnull(CAST(${text} AS TEXT), '')))
      FROM ${table} WHERE ROWID > ?`;
  }

  /** The rows whose text holds any of these. */
  find(texts: readonly string[]): number[] {
    this.#catchUp();
    const found: number[] = [];
    for (const text of texts) {
      const wanted = Buffer.from(fold(text).replace(/\s+/g, ' '));
      let line = 0;
      for (let at = this.#lines.indexOf(wanted); at >= 0 && at < this.#lines.length; ) {
        line = this.#lineAt(at, line);
        found.push(this.#rows[line] as number);
        at = this.#lines.indexOf(wanted, this.#ends[line]);
      }
    }
    return found;
  }

  #lineAt(offset: number, from: number): number {
    let [low, high] = [from, this.#ends.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#ends[middle] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #catchUp(): void {
    if (this.#generation !== this.#database.generation) {
      [this.#lines, this.#rows, this.#ends] = [Buffer.alloc(0), [], []];
      this.#generation = this.#database.generation;
    }
    const [rows, texts] = this.#database.json<[number[], string[]]>(this.#newRows, this.#rows.at(-1) ?? 0);
    if (rows.length === 0) return;
    const start = this.#lines.length;
    const added = texts.map((text) => fold(text).replace(/\s{2,}|[^\S ]/g, ' ')).join(LINE_END) + LINE_END;
    this.#lines = Buffer.concat([this.#lines, Buffer.from(added)]);
    this.#rows = this.#rows.concat(rows);
    for (let at = start; at < this.#lines.length; at++) if (this.#lines[at] === 0x0a) this.#ends.push(at + 1);
  }
}
