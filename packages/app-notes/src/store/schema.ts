import type { AppleDatabase } from '@bite/kit/apple-database';

export const OBJECTS = 'ZICCLOUDSYNCINGOBJECT';

/** Seconds between 1970 and Core Data's epoch, 2001. */
const EPOCH = 978_307_200;

/** All entities share one table, and their numbers and column names change between versions of macOS. */
export class Schema {
  readonly #columns: readonly string[];
  readonly #entities: Record<string, number>;

  constructor(database: AppleDatabase) {
    this.#columns = database.columnsOf(OBJECTS);
    this.#entities = database.json('SELECT json_group_object(Z_NAME, Z_ENT) FROM Z_PRIMARYKEY');
  }

  /**
   * SQL for an attribute. Core Data numbers the columns of entities that share an attribute's name,
   * and each row fills only its own entity's, so the value is in whichever is not NULL.
   */
  value(attribute: string, table: string = 'o'): string {
    const columns = this.#columnsFor(attribute, table);
    return columns.length > 1 ? `coalesce(${columns.toReversed().join(', ')})` : (columns[0] ?? 'NULL');
  }

  /** SQL that picks the rows whose attribute is `key`, in a form that the columns' indexes can answer. */
  refersTo(attribute: string, table: string, key: string): string {
    const tests = this.#columnsFor(attribute, table).map((column) => `${column} = ${key}`);
    return `(${tests.join(' OR ') || 0})`;
  }

  /** SQL for a date in milliseconds since 1970. */
  time(attribute: string): string {
    return `CAST((${this.value(attribute)} + ${EPOCH}) * 1000 AS INTEGER)`;
  }

  /** SQL that picks the rows of these entities that are not waiting to be purged. */
  live(...entities: string[]): string {
    const numbers = entities.flatMap((name) => this.#entities[name] ?? []);
    return `o.Z_ENT IN (${numbers.join(', ')}) AND coalesce(${this.value('ZMARKEDFORDELETION')}, 0) = 0`;
  }

  #columnsFor(attribute: string, table: string): string[] {
    const numbered = new RegExp(`^${attribute}\\d*$`);
    return this.#columns.filter((name) => numbered.test(name)).map((name) => `${table}.${name}`);
  }
}
