import { BiteError, type Place, type ReadContext, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { endOf, formatTime, startOf } from '@bite/kit/dates';
import { Index } from '../open-index.ts';
import type { Catalog } from '../store/catalog.ts';
import { type Clause, expressionOf, parseQuery, phraseLeaves } from '../text/query.ts';
import type { SearchHit, SearchInput, SearchResult } from '../tools/search.ts';
import { coverageOf } from './coverage.ts';
import { type Excerpt, excerpterOf } from './excerpt.ts';
import type { Filter } from './filter.ts';
import { findPage, type Page } from './page.ts';
import { personClauses } from './person.ts';
import { findNamed } from './places.ts';
import type { Item } from './rank.ts';
import { isServed, type Served, serveApps, sourcesOf } from './served.ts';

const MOST_PARTICIPANTS = 5;
const DAMAGE_IS_NEWS_MS = 60_000;
const position = z.object({ offset: z.int().min(0) });

const NOTES = {
  longer: 'Little matched, so longer words that contain a word of the query are included.',
  near: 'Nothing matched, so these hits are for near spellings.',
  narrowed: 'A word stood for very many others, and only the commonest were tried. Make it longer.',
};

function toHit(item: Item, { feed }: Served, places: ReadonlyMap<string, Place>, excerpt: Excerpt): SearchHit {
  const { text, flags, date } = item;
  const containers = item.containers.flatMap((id) => places.get(id)?.name ?? []);
  return {
    app: feed.app,
    id: text.id,
    account: places.get(item.account)?.name,
    container: containers.join(', ') || undefined,
    title: text.title || undefined,
    snippet: excerpt.snippet || undefined,
    participants: text.people.length > 0 ? text.people.slice(0, MOST_PARTICIPANTS) : undefined,
    date: date === undefined ? undefined : formatTime(date),
    start_ms: date,
    updated_ms: text.updated,
    read: flags.unread === undefined ? undefined : !flags.unread,
    flagged: flags.flagged || undefined,
    junk: flags.junk || undefined,
    completed: flags.completed,
    score: item.score && Math.round(item.score * 1000) / 1000,
    open: { tool: feed.source.openWith, arguments: feed.source.locate?.(text, excerpt.bodyOffset) ?? { id: text.id } },
  };
}

async function hitsOf({ items, expression }: Page, sources: ReadonlyMap<number, Served>): Promise<SearchHit[]> {
  const excerptOf = excerpterOf(expression);
  const hits: SearchHit[] = [];
  for (const [source, served] of sources) {
    if (!items.some((item) => item.source === source)) continue;
    const places = new Map((await served.feed.places()).map((place) => [place.id, place]));
    for (const [at, item] of items.entries()) {
      if (item.source === source) hits[at] = toHit(item, served, places, excerptOf(item.text));
    }
  }
  return hits;
}

async function filterOf(
  input: SearchInput,
  sources: ReadonlyMap<number, Served>,
  all: readonly Served[],
): Promise<Filter> {
  const { unread, flagged, junk, completed, subject: title, body } = input;
  const feeds = all.map(({ feed }) => feed);
  const named = await findNamed(feeds, { account: input.account, container: input.container ?? input.mailbox });
  const reaches = [...sources].flatMap(([source, { feed }]) => {
    const places = named.get(feed);
    if (!places) return [];
    return {
      source,
      accounts: places.account && [places.account.id],
      containers: places.containers?.map(({ id }) => id),
    };
  });
  const [since, until] = [input.since ? startOf(input.since) : undefined, input.until ? endOf(input.until) : undefined];
  return { reaches, since, until, unread, flagged, junk, completed, title, body };
}

async function answerFrom(
  catalog: Catalog,
  input: SearchInput,
  clauses: Clause[],
  context: ReadContext,
): Promise<SearchResult> {
  const offset = input.cursor ? decodeCursor(input.cursor, position).offset : 0;
  const apps = await serveApps(catalog, context, input.app);
  const sources = sourcesOf(catalog, apps);
  const search = {
    expression: expressionOf(clauses),
    filter: await filterOf(input, sources, apps.filter(isServed)),
    sort: input.sort ?? (input.query?.trim() ? 'relevance' : 'newest'),
  };
  const page = await findPage(catalog, search, sources, { offset, limit: input.limit, mayWiden: true });
  const damage = catalog
    .problems()
    .find(({ at, message }) => Date.now() - at < DAMAGE_IS_NEWS_MS && message.includes('was damaged'));
  return {
    hits: await hitsOf(page, sources),
    truncated: page.next !== undefined,
    next_cursor: page.next === undefined ? undefined : encodeCursor({ offset: page.next }),
    coverage: catalog.read(() => apps.map((app) => coverageOf(catalog, app))),
    note: [page.widened && NOTES[page.widened], page.narrowed && NOTES.narrowed, damage?.message]
      .filter(Boolean)
      .join(' '),
  };
}

export async function answer(input: SearchInput, context: ReadContext): Promise<SearchResult> {
  const index = Index.of(context.host);
  const { blocked } = index;
  if (blocked) throw blocked;
  if (input.since && input.until && startOf(input.since) > endOf(input.until)) {
    throw new BiteError('invalid_params', 'since is after until.');
  }
  const person = input.person === undefined ? undefined : await personClauses(input.person, context);
  const fields = [input.subject, input.body].map((text) => ({ anyOf: phraseLeaves(text ?? '') }));
  const clauses = [
    ...(input.query?.trim() ? parseQuery(input.query) : []),
    ...fields.filter(({ anyOf }) => anyOf.length > 0),
    ...(person?.clauses ?? []),
  ];
  const result = await index.use((catalog) => answerFrom(catalog, input, clauses, context));
  return { ...result, note: [person?.note, result.note].filter(Boolean).join(' ') || undefined };
}
