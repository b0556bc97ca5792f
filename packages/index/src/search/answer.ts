import { BiteError, type ReadContext, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { timeSpan } from '@bite/kit/time-span';
import type { Catalog } from '../store/catalog.ts';
import { type Clause, expressionOf, parseQuery, phraseLeaves, titleLeaves } from '../text/query.ts';
import type { SearchInput, SearchResult } from '../tools/search.ts';
import { coverageOf } from './coverage.ts';
import type { Filter } from './filter.ts';
import { hitsOf } from './hits.ts';
import { findPage } from './page.ts';
import { personClauses } from './person.ts';
import { findNamed } from './places.ts';
import { beginRanking } from './rank.ts';
import { type Apps, isServed, type Served, searching, sourcesOf } from './served.ts';

const DAMAGE_IS_NEWS_MS = 60_000;
const NARROWING = ['account', 'container', 'mailbox', 'since', 'until', 'unread', 'flagged'] as const;
const position = z.object({ offset: z.int().min(0) });

const NOTES = {
  longer: 'Little matched, so longer words that contain a word of the query are included.',
  near: 'Nothing matched, so these hits are for near spellings.',
  narrowed: 'A word stood for very many others, and only the commonest were tried. Make it longer.',
};

async function filterOf(input: SearchInput, sources: ReadonlyMap<number, Served>, apps: Apps): Promise<Filter> {
  const { unread, flagged, junk, completed, body } = input;
  const named = await findNamed(
    apps.map((app) => (isServed(app) ? app.feed : app)),
    { account: input.account, container: input.container ?? input.mailbox },
  );
  const reaches = [...sources].flatMap(([source, { feed }]) => {
    const places = named.get(feed);
    if (!places) return [];
    return {
      source,
      accounts: places.account && [places.account.id],
      containers: places.containers?.map(({ id }) => id),
    };
  });
  return { reaches, unread, flagged, junk, completed, body };
}

/** The query, and the filters that are matched as terms. */
async function clausesOf(input: SearchInput, context: ReadContext): Promise<{ clauses: Clause[]; note?: string }> {
  const words = input.query?.trim() ? parseQuery(input.query) : [];
  const fields = [input.subject && titleLeaves(input.subject), input.body && phraseLeaves(input.body)].flatMap(
    (anyOf) => {
      if (anyOf !== '' && anyOf?.length === 0)
        throw new BiteError('invalid_params', 'subject and body need a letter or a digit.');
      return anyOf ? { anyOf } : [];
    },
  );
  const person = input.person === undefined ? undefined : await personClauses(input.person, context);
  const clauses = [...words, ...fields, ...(person?.clauses ?? [])];
  return { clauses, note: person?.note };
}

export async function answer(input: SearchInput, context: ReadContext): Promise<SearchResult> {
  const span = timeSpan(input);
  const offset = input.cursor ? decodeCursor(input.cursor, position).offset : 0;
  const sort = input.sort ?? (input.query?.trim() || input.subject || input.body ? 'relevance' : 'newest');
  const { clauses, note } = await clausesOf(input, context);
  const isNarrow = NARROWING.some((name) => input[name] !== undefined);
  const asked = { expression: expressionOf(clauses), sort, isNarrow };
  const search = async (catalog: Catalog, apps: Apps): Promise<SearchResult> => {
    const sources = sourcesOf(catalog, apps);
    const filter = { ...(await filterOf(input, sources, apps)), ...span };
    const page = await findPage(catalog, { ...asked, filter }, sources, { offset, limit: input.limit, mayWiden: true });
    const hits = await hitsOf(page, sources);
    return catalog.read(() => {
      const damage = catalog.problems().find(({ at, damage }) => damage && Date.now() - at < DAMAGE_IS_NEWS_MS);
      const notes = [note, page.widened && NOTES[page.widened], page.narrowed && NOTES.narrowed, damage?.message];
      return {
        hits,
        total: page.next === undefined ? Math.min(offset, page.ranked) + hits.length : undefined,
        truncated: page.next !== undefined,
        next_cursor: page.next === undefined ? undefined : encodeCursor({ offset: page.next }),
        coverage: apps.map((app) => coverageOf(catalog, app)),
        note: notes.filter(Boolean).join(' ') || undefined,
      };
    });
  };
  return searching(context, input.app, search, (catalog) => beginRanking(catalog, asked, offset + input.limit));
}
