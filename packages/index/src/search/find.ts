import { BiteError, type Found, type Query, type ReadContext } from '@bite/host';
import { Index } from '../open-index.ts';
import { countUnsearchable } from '../segments/policy.ts';
import type { Catalog } from '../store/catalog.ts';
import { countMissingBodies, findSource } from '../store/sources.ts';
import { expressionOf, parseQuery } from '../text/query.ts';
import { excerpterOf } from './excerpt.ts';
import { findPage } from './page.ts';
import { serveApps, sourcesOf } from './served.ts';

async function findIn(catalog: Catalog, query: Query, context: ReadContext): Promise<Found | undefined> {
  const { app, text, accounts, containers, sort, offset = 0, limit, ...rest } = query;
  const expression = expressionOf(text?.trim() ? parseQuery(text) : []);
  const sources = sourcesOf(catalog, await serveApps(catalog, context, app));
  const [first] = sources;
  if (!first) return undefined;
  const [source, served] = first;
  const filter = { ...rest, reaches: [{ source, accounts, containers }] };
  // A caller may act on what is found, so a guess at what was meant has no place here.
  const page = await findPage(catalog, { expression, filter, sort }, sources, { offset, limit, mayWiden: false });
  if (served.refusal) throw served.refusal;
  const state = findSource(catalog, served.feed);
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
    complete: Boolean(state?.crawledAt) && !state?.remaining && countUnsearchable(catalog, source) === 0,
    hasForgotten: [...(accounts ?? []), ...(containers ?? [])].some((id) => served.exclusion.forgotten.has(id)),
    bodiesMissing: countMissingBodies(catalog, source),
  };
}

/** The tap on `search`, through which an app's own tools use the index. */
export async function find(query: Query, context: ReadContext): Promise<Found | undefined> {
  const index = Index.of(context.host);
  if (index.blocked) return undefined;
  try {
    return await index.use((catalog) => findIn(catalog, query, context));
  } catch (error) {
    if (BiteError.from(error).code === 'index_unavailable') return undefined;
    throw error;
  }
}
