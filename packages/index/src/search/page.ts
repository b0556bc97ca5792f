import { BiteError, type Flags } from '@bite/host';
import { countUnsearchable } from '../segments/policy.ts';
import { searcherOf } from '../segments/searcher.ts';
import type { Catalog } from '../store/catalog.ts';
import { inTime } from '../sync/in-time.ts';
import type { Expression } from '../text/query.ts';
import { FEW, type Widening, widenings } from '../text/widen.ts';
import { FLAGS, type Filter } from './filter.ts';
import { type Item, type Ranking, rank, type Search } from './rank.ts';
import type { Served } from './served.ts';

export interface Page {
  items: Item[];
  /** Where the next page starts, if there is one. */
  next: number | undefined;
  /** How many were ranked, on this page and the earlier ones. */
  ranked: number;
  /** What was finally searched for. */
  expression: Expression | undefined;
  widened: Widening | undefined;
  narrowed: boolean;
}

export interface PageRequest {
  offset: number;
  limit: number;
  mayWiden: boolean;
}

const MOST_REFILLS = 10;

/** Those that their apps still have, as they are now. An app that cannot say vouches for none. */
async function verified(items: Item[], sources: ReadonlyMap<number, Served>, filter: Filter): Promise<Item[]> {
  const refused = new Set<Item>();
  await Promise.all(
    [...sources].map(async ([source, served]) => {
      const { feed } = served;
      const own = items.filter((item) => item.source === source);
      if (own.length === 0 || !feed.live || !feed.source.verify) return;
      let current: ReadonlyMap<string, Flags> | undefined;
      try {
        const ids = own.map(({ text }) => text.id);
        current = await inTime(feed.app, feed.source.verify(ids, feed.context));
      } catch (error) {
        served.refusal = BiteError.from(error);
      }
      for (const item of own) {
        const flags = current?.get(item.text.id);
        Object.assign(item.flags, flags);
        const passes = FLAGS.every((flag) => filter[flag] === undefined || filter[flag] === item.flags[flag]);
        if (!flags || !passes) refused.add(item);
      }
    }),
  );
  return items.filter((item) => !refused.has(item));
}

export async function findPage(
  catalog: Catalog,
  asked: Search,
  sources: ReadonlyMap<number, Served>,
  { offset, limit, mayWiden }: PageRequest,
): Promise<Page> {
  let search = asked;
  let widened: Page['widened'];
  let end = offset + limit;
  // Ranking at least a few makes every page decide alike whether to widen.
  const firstPage = (attempt: Search): Promise<Ranking> => rank(catalog, attempt, offset, Math.max(end, FEW));
  let ranking = await firstPage(search);
  if (mayWiden && asked.expression && ranking.docs.length < FEW) {
    const frequency = (term: string): number => searcherOf(catalog).frequency(term);
    const isWhole = [...sources.keys()].every((source) => countUnsearchable(catalog, source) === 0);
    for (const [how, expression] of widenings(asked.expression, { found: ranking.docs.length, frequency, isWhole })) {
      const attempt = { ...asked, expression, pinned: ranking.docs };
      const wider = await firstPage(attempt);
      if (wider.docs.length <= ranking.docs.length) continue;
      [search, widened, ranking] = [attempt, how, wider];
      break;
    }
  }

  const items = await verified(ranking.items.slice(0, limit), sources, search.filter);
  for (let refill = 0; refill < MOST_REFILLS && items.length < limit && ranking.docs.length > end; refill++) {
    const start = end;
    end += limit - items.length;
    ranking = await rank(catalog, search, start, end);
    items.push(...(await verified(ranking.items, sources, search.filter)));
  }
  const next = ranking.docs.length > end ? end : undefined;
  return {
    items,
    next,
    ranked: ranking.docs.length,
    expression: search.expression,
    widened,
    narrowed: ranking.narrowed,
  };
}
