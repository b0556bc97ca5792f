import type { Flags } from '@bite/host';
import { type Matches, TOP_SCORE } from '../segments/matches.ts';
import { searcherOf } from '../segments/searcher.ts';
import type { Catalog } from '../store/catalog.ts';
import { type StoredText, type TextRow, unpack } from '../store/texts.ts';
import type { Expression } from '../text/query.ts';
import { DOC_SPAN, FLAGS, type Filter, firstPassing, type Placing, placingsOf } from './filter.ts';

export interface Search {
  /** Without one, every item that passes the filter matches. */
  expression: Expression | undefined;
  filter: Filter;
  sort: 'relevance' | 'newest';
  /** Most matches are likely not to pass the filter. */
  isNarrow?: boolean;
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

/** How many matches are fetched for each result. Spare ones make up for ties and Trash, and slow a phrase most. */
const MATCHES_PER_RESULT = { usual: 1.4, narrow: 25 };
const LEAST_RESULTS = 20;
const DEEPER = 8;
const RECENT_DOCS = 4000;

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

/** Leaves out the matches whose place is not yet certain. */
function best(catalog: Catalog, filter: Filter, count: number, { scores, floor }: Matches): number[] {
  const candidates: number[] = [];
  for (const [doc, score] of scores) if (score > floor) candidates.push(score * DOC_SPAN + doc);
  return firstPassing(catalog, filter, count, candidates);
}

/** A common word usually fills a page from the recent items alone, which spares looking up the rest. */
function newest(catalog: Catalog, filter: Filter, count: number, { scores }: Matches): number[] {
  if (scores.size > RECENT_DOCS / 4) {
    const sql = `SELECT doc FROM items ORDER BY date DESC, doc DESC LIMIT ${RECENT_DOCS}`;
    const recent = catalog.remember('recent docs', () => catalog.docs(sql)).filter((doc) => scores.has(doc));
    const docs = firstPassing(catalog, filter, count, recent);
    if (docs.length === count) return docs;
  }
  return firstPassing(catalog, filter, count, [...scores.keys()]);
}

function firstDepth({ sort, isNarrow }: Omit<Search, 'filter'>, end: number): number {
  if (sort === 'newest') return Infinity;
  return Math.ceil(Math.max(LEAST_RESULTS, end) * MATCHES_PER_RESULT[isNarrow ? 'narrow' : 'usual']);
}

/** Begins the part of a coming `rank` that needs no filter. */
export function beginRanking(catalog: Catalog, search: Omit<Search, 'filter'>, end: number): void {
  if (search.expression) searcherOf(catalog).begin(search.expression, firstDepth(search, end));
}

/** The results from `start` up to `end`. LanceDB knows no filter and no deletion, so it is asked for more until enough pass. */
export async function rank(catalog: Catalog, search: Search, start: number, end: number): Promise<Ranking> {
  const { expression, filter, sort, pinned = [] } = search;
  const ranking = (docs: number[], matches?: Matches): Ranking => ({
    docs,
    items: load(catalog, docs.slice(start, end), matches?.scores),
    narrowed: matches?.narrowed ?? false,
  });
  if (!expression) return catalog.read(() => ranking(firstPassing(catalog, filter, end + 1)));

  const sources = filter.reaches.map(({ source }) => source);
  for (let depth = firstDepth(search, end); ; depth *= DEEPER) {
    const result = await searcherOf(catalog).match(expression, sources, depth, (matches) => {
      for (const doc of pinned) matches.add(doc, TOP_SCORE);
      const docs = (sort === 'newest' ? newest : best)(catalog, filter, end + 1, matches);
      return docs.length > end || matches.floor === 0 ? ranking(docs, matches) : undefined;
    });
    if (result) return result;
  }
}
