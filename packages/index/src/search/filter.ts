import type { Flags } from '@bite/host';
import type { Catalog, Value } from '../store/catalog.ts';
import { perCatalog } from '../store/per-catalog.ts';
import { type TextRow, unpack } from '../store/texts.ts';
import { termText } from '../text/terms.ts';

export const DOC_SPAN = 2 ** 32;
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
  /** Words that must be in the body itself, and not only somewhere in the item. */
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

/** The SQL function `body_has(head, body, words)`, defined on first use. */
const bodyHas = perCatalog((catalog) => {
  catalog.define('body_has', (head: string, body: TextRow['body'], words: string) => {
    const text = unpack({ head, body });
    return Number(termText(`${text.body} ${text.quoted}`).includes(termText(words)));
  });
  return 'body_has';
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
function conditionOf(catalog: Catalog, filter: Filter): { sql: string; values: Value[] } {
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
  return { sql: parts.map(([sql]) => sql).join(' AND '), values: parts.flatMap(([, ...values]) => values) };
}

/** The first `count` docs that pass, of all or of some. A candidate is its score times `DOC_SPAN`, plus its doc. */
export function firstPassing(
  catalog: Catalog,
  filter: Filter,
  count: number,
  candidates?: readonly number[],
): number[] {
  const { sql, values } = conditionOf(catalog, filter);
  if (candidates) values.unshift(JSON.stringify(candidates));
  const from = candidates ? `json_each(?) AS found CROSS JOIN items ON doc = found.value % ${DOC_SPAN}` : 'items';
  const score = candidates ? `found.value / ${DOC_SPAN} DESC,` : '';
  let ordered = `SELECT doc FROM ${from} WHERE ${sql} ORDER BY ${score} date DESC, doc DESC`;
  if (filter.body) {
    // After the sort, so that no more texts are read than fill the page.
    ordered = `SELECT doc FROM (${ordered} LIMIT -1) CROSS JOIN texts USING (doc) WHERE ${bodyHas(catalog)}(head, body, ?)`;
    values.push(filter.body);
  }
  // With a bare parameter as its limit, SQLite would plan the statement again each time.
  return catalog.docs(`${ordered} LIMIT ? + 0`, ...values, count);
}
