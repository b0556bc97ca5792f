import type { Database } from '@bite/host';

export const OBJECTS = 'ZICCLOUDSYNCINGOBJECT';

/** Seconds between 1970 and Core Data's epoch, 2001. */
const EPOCH = 978_307_200;

/** All entities share one table, and their numbers and column names change between versions of macOS. */
export class Schema {
  readonly #columns: string[];
  readonly #entities: Map<string, number>;

  constructor(database: Database) {
    const columns = database.prepare('SELECT name FROM pragma_table_info(?)').all(OBJECTS) as { name: string }[];
    const entities = database.prepare('SELECT Z_NAME, Z_ENT FROM Z_PRIMARYKEY').all() as {
      Z_NAME: string;
      Z_ENT: number;
    }[];
    this.#columns = columns.map(({ name }) => name);
    this.#entities = new Map(entities.map((row) => [row.Z_NAME, Number(row.Z_ENT)]));
  }

  /**
   * SQL for an attribute. Core Data numbers the columns of entities that share an attribute's name,
   * and each row fills only its own entity's, so the value is in whichever is not NULL.
   */
  value(attribute: string, table: string = 'o'): string {
    const numbered = new RegExp(`^${attribute}\\d*$`);
    const columns = this.#columns.filter((name) => numbered.test(name)).map((name) => `${table}.${name}`);
    return columns.length > 1 ? `coalesce(${columns.toReversed().join(', ')})` : (columns[0] ?? 'NULL');
  }

  /** SQL for a date in milliseconds since 1970. */
  time(attribute: string): string {
    return `CAST((${this.value(attribute)} + ${EPOCH}) * 1000 AS INTEGER)`;
  }

  /** SQL that picks the rows of these entities that are not waiting to be purged. */
  live(...entities: string[]): string {
    const numbers = entities.flatMap((name) => this.#entities.get(name) ?? []);
    return `o.Z_ENT IN (${numbers.join(', ')}) AND coalesce(${this.value('ZMARKEDFORDELETION')}, 0) = 0`;
  }
}
