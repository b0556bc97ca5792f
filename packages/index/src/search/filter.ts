import type { Flags } from '@bite/host';
import { fold } from '@bite/kit/fold';
import type { Catalog, Value } from '../store/catalog.ts';
import { perCatalog } from '../store/per-catalog.ts';
import { type TextRow, unpack } from '../store/texts.ts';

export const FLAGS = ['unread', 'flagged', 'junk', 'completed'] as const;

/** One source's part in a search. Accounts and containers are ids; without them, all pass. */
export interface Reach {
  source: number;
  accounts?: readonly string[];
  containers?: readonly string[];
}

export interface Filter extends Flags {
  reaches: readonly Reach[];
  ids?: readonly string[];
  since?: number;
  until?: number;
  /** Text that the title, or the body, must contain. */
  title?: string;
  body?: string;
}

export interface Placing {
  source: number;
  account: string;
  containers: string[];
}

export const placingsOf = (catalog: Catalog): ReadonlyMap<number, Placing> =>
  catalog.remember('placings', () => {
    const sql = 'SELECT json_group_array(json_array(placing, source, account, json(containers))) FROM placings';
    const rows = JSON.parse(catalog.value(sql)) as [number, number, string, string[]][];
    return new Map(rows.map(([placing, source, account, containers]) => [placing, { source, account, containers }]));
  });

const defineContains = perCatalog((catalog) => {
  catalog.define('field_contains', (head: string, body: TextRow['body'], field: 'title' | 'body', folded: string) =>
    Number(fold(unpack({ head, body })[field]).includes(folded)),
  );
  return true;
});

function placingsIn(catalog: Catalog, reaches: readonly Reach[]): number[] {
  const reached = ({ source, account, containers }: Placing): boolean =>
    reaches.some(
      (reach) =>
        reach.source === source &&
        (reach.accounts?.includes(account) ?? true) &&
        (reach.containers?.some((id) => containers.includes(id)) ?? true),
    );
  return [...placingsOf(catalog)].filter(([, placing]) => reached(placing)).map(([number]) => number);
}

/** A condition on `items`. Every value is bound, so nothing that a caller types becomes SQL. */
export function conditionOf(catalog: Catalog, filter: Filter): { sql: string; values: Value[] } {
  const { reaches } = filter;
  const parts: [sql: string, ...values: Value[]][] = [];
  // The plus keeps SQLite from an index that would cost it the order by date.
  const among = (column: string, numbers: number[]): unknown =>
    parts.push([`+${column} IN (SELECT value FROM json_each(?))`, JSON.stringify(numbers)]);
  if (reaches.some(({ accounts, containers }) => accounts ?? containers))
    among('placing', placingsIn(catalog, reaches));
  else
    among(
      'source',
      reaches.map(({ source }) => source),
    );
  if (!reaches.some(({ containers }) => containers) && !filter.junk) parts.push(['NOT discarded']);
  if (filter.ids) {
    const docs =
      'SELECT doc FROM json_each(?) s, json_each(?) i CROSS JOIN stamps ON source = s.value AND stamps.id = i.value';
    parts.push([`+doc IN (${docs})`, JSON.stringify(reaches.map(({ source }) => source)), JSON.stringify(filter.ids)]);
  }
  if (filter.since !== undefined) parts.push(['date >= ?', filter.since]);
  if (filter.until !== undefined) parts.push(['date <= ?', filter.until]);
  for (const flag of FLAGS) if (filter[flag] !== undefined) parts.push([`${flag} = ?`, Number(filter[flag])]);
  for (const field of ['title', 'body'] as const) {
    const wanted = filter[field];
    if (wanted === undefined) continue;
    defineContains(catalog);
    parts.push(['(SELECT field_contains(head, body, ?, ?) FROM texts WHERE doc = items.doc)', field, fold(wanted)]);
  }
  return { sql: parts.map(([sql]) => sql).join(' AND '), values: parts.flatMap(([, ...values]) => values) };
}
