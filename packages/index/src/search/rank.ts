import type { Flags } from '@bite/host';
import { type Matches, TOP_SCORE } from '../segments/matches.ts';
import { searcherOf } from '../segments/searcher.ts';
import type { Catalog } from '../store/catalog.ts';
import { type StoredText, type TextRow, unpack } from '../store/texts.ts';
import type { Expression } from '../text/query.ts';
import { conditionOf, FLAGS, type Filter, type Placing, placingsOf } from './filter.ts';

export interface Search {
  /** Without one, every item that passes the filter matches. */
  expression: Expression | undefined;
  filter: Filter;
  sort: 'relevance' | 'newest';
  /** Docs that come first by relevance, whatever their scores. */
  pinned?: readonly number[];
}

export interface Item extends Placing {
  text: StoredText;
  flags: Flags;
  date: number | undefined;
  discarded: boolean;
  bodyMissing: boolean;
  /** From 0 to 1. */
  score: number | undefined;
}

export interface Ranking {
  /** Every doc from the first result to one past the items asked for. */
  docs: number[];
  items: Item[];
  narrowed: boolean;
}

type ItemRow = TextRow &
  Record<keyof Flags | 'date', number | null> &
  Record<'placing' | 'discarded' | 'bodyMissing', number>;

/** Asking LanceDB for this many costs hardly more than for twenty. */
const LEAST_DEPTH = 64;
const DOC_SPAN = 2 ** 32;

function load(catalog: Catalog, docs: readonly number[], scores?: Matches['scores']): Item[] {
  const placings = placingsOf(catalog);
  const sql = `SELECT doc, placing, date, ${FLAGS.join()}, discarded, bodyMissing, head, body
    FROM json_each(?) CROSS JOIN items ON doc = value CROSS JOIN texts USING (doc)`;
  return catalog.all<ItemRow>(sql, JSON.stringify(docs)).map((row) => {
    const flags: Flags = {};
    for (const flag of FLAGS) if (row[flag] !== null) flags[flag] = row[flag] === 1;
    const score = scores?.get(row.doc);
    return {
      ...(placings.get(row.placing) as Placing),
      text: unpack(row),
      flags,
      date: row.date ?? undefined,
      discarded: row.discarded === 1,
      bodyMissing: row.bodyMissing === 1,
      score: score && score / TOP_SCORE,
    };
  });
}

/** The first `count` docs that pass the filter, of all or of those matches whose order is certain. */
function order(catalog: Catalog, { filter, sort }: Search, count: number, matches?: Matches): number[] {
  const { sql, values } = conditionOf(catalog, filter);
  let from = 'items';
  let key = '';
  if (matches) {
    // One number holds a score and its doc, since SQLite reads a flat list fastest.
    const packed: number[] = [];
    for (const [doc, score] of matches.scores) {
      if (score > matches.floor) packed.push(sort === 'newest' ? doc : score * DOC_SPAN + doc);
    }
    values.unshift(JSON.stringify(packed));
    from = `json_each(?) AS found CROSS JOIN items ON doc = found.value % ${DOC_SPAN}`;
    key = `found.value / ${DOC_SPAN} DESC,`;
  }
  const docs = `SELECT doc FROM ${from} WHERE ${sql} ORDER BY ${key} date DESC, doc DESC LIMIT ?`;
  return JSON.parse(catalog.value(`SELECT json_group_array(doc) FROM (${docs})`, ...values, count)) as number[];
}

/** The results from `start` up to `end`. LanceDB knows no filter and no deletion, so it is asked for more until enough pass. */
export async function rank(catalog: Catalog, search: Search, start: number, end: number): Promise<Ranking> {
  const { expression, filter, sort, pinned = [] } = search;
  const ranking = (docs: number[], matches?: Matches): Ranking => ({
    docs,
    items: load(catalog, docs.slice(start, end), matches?.scores),
    narrowed: matches?.narrowed ?? false,
  });
  if (!expression) return catalog.read(() => ranking(order(catalog, search, end + 1)));

  const sources = filter.reaches.map(({ source }) => source);
  let depth = sort === 'newest' ? Infinity : Math.max(LEAST_DEPTH, end * 2);
  for (;;) {
    const result = await searcherOf(catalog).match(expression, sources, depth, (matches) => {
      for (const doc of pinned) matches.add(doc, TOP_SCORE);
      const docs = order(catalog, search, end + 1, matches);
      if (docs.length > end || matches.floor === 0) return ranking(docs, matches);
      depth = Math.ceil((depth * 2 * (end + 1)) / Math.max(docs.length, 0.5));
      return undefined;
    });
    if (result) return result;
  }
}
