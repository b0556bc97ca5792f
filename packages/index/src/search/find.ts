import { BiteError, type Found, type Query, type ReadContext } from '@bite/host';
import { countUnsearchable } from '../segments/policy.ts';
import type { Catalog } from '../store/catalog.ts';
import { countMissingBodies, findSource } from '../store/sources.ts';
import { expressionOf, parseQuery } from '../text/query.ts';
import { excerpterOf } from './excerpt.ts';
import { findPage } from './page.ts';
import { type Apps, searching, sourcesOf } from './served.ts';

async function findIn(catalog: Catalog, apps: Apps, query: Query): Promise<Found | undefined> {
  const { text, accounts, containers, sort, offset = 0, limit, ...rest } = query;
  const expression = expressionOf(text?.trim() ? parseQuery(text) : []);
  const sources = sourcesOf(catalog, apps);
  const [first] = sources;
  if (!first) return undefined;
  const [source, served] = first;
  const filter = { ...rest, reaches: [{ source, accounts, containers }] };
  // A caller may act on what is found, so a guess at what was meant has no place here.
  const page = await findPage(catalog, { expression, filter, sort }, sources, { offset, limit, mayWiden: false });
  if (served.refusal) throw served.refusal;
  const state = findSource(catalog, served.feed);
  const isCrawled = served.feed.live ? served.state === 'level' : Boolean(state?.crawledAt) && !state?.remaining;
  const excerptOf = excerpterOf(expression);
  return {
    hits: page.items.map(({ text: stored, account, containers: places, flags, date, discarded, bodyMissing }) => {
      const { id, title, people, updated, extra } = stored;
      const { snippet } = excerptOf(stored);
      return {
        id,
        title,
        people,
        updated,
        extra,
        ...flags,
        account: account || undefined,
        containers: places,
        date,
        discarded,
        bodyMissing,
        snippet,
      };
    }),
    truncated: page.next !== undefined,
    complete: isCrawled && countUnsearchable(catalog, source) === 0,
    hasForgotten: [...(accounts ?? []), ...(containers ?? [])].some((id) => served.exclusion.forgotten.has(id)),
    bodiesMissing: countMissingBodies(catalog, source),
  };
}

/** The tap on `search`, through which an app's own tools use the index. */
export async function find(query: Query, context: ReadContext): Promise<Found | undefined> {
  try {
    return await searching(context, query.app, (catalog, apps) => findIn(catalog, apps, query));
  } catch (error) {
    if (BiteError.from(error).code === 'index_unavailable') return undefined;
    throw error;
  }
}
