// The messages that a search goes through: from the index where it can answer, and otherwise from Mail.
import type { ReadContext } from '@bite/host';
import { formatDay, formatTime } from '@bite/kit/dates';
import type { MailPlaces, MessageFilter, MessagePage } from '../reader.ts';
import { OPENED_AT_ONCE } from './content.ts';
import { searchIndex } from './indexed.ts';
import { type LiveMail, newestFirst, type ScriptedRow } from './live.ts';
import { envelopeTest, sift } from './sieve.ts';
import type { Threads } from './threads.ts';

export interface Candidates extends Pick<MessagePage, 'source' | 'note' | 'bodiesMissing'> {
  /** Newest first. */
  pages: AsyncIterable<ScriptedRow[]> | Iterable<ScriptedRow[]>;
  /** What is still to be tested. */
  filter: MessageFilter;
  isComplete: boolean;
}

interface Sources {
  context: ReadContext;
  places: MailPlaces;
  live: LiveMail;
  threads: Threads;
}

/** How many of the messages that the index lacks are opened to search their bodies. */
const MOST_ARRIVALS_OPENED = 2 * OPENED_AT_ONCE;

async function* merged(pages: AsyncIterable<ScriptedRow[]>, arrivals: ScriptedRow[]): AsyncGenerator<ScriptedRow[]> {
  let waiting = arrivals;
  for await (const page of pages) {
    const last = page.at(-1);
    if (!last) continue;
    yield [...waiting.filter((message) => newestFirst(message, last) <= 0), ...page].sort(newestFirst);
    waiting = waiting.filter((message) => newestFirst(message, last) > 0);
  }
  yield waiting;
}

/** With what has reached an inbox since the crawl. Undefined where the index cannot answer. */
export async function fromIndex(
  filter: MessageFilter,
  { context, places, live, threads }: Sources,
): Promise<Candidates | undefined> {
  const indexed = await searchIndex(context, places, filter);
  if (!indexed) return undefined;
  const { listedAt, highestRow, lacksUntil = Number.NEGATIVE_INFINITY } = indexed;
  if ((filter.until ?? listedAt) <= lacksUntil) return undefined;

  const inboxes = filter.mailboxes.filter(({ role }) => role === 'inbox');
  let arrivals = (await live.arrivals(inboxes, highestRow)).filter(envelopeTest(filter));
  const hasUnopened = Boolean(filter.body) && arrivals.length > MOST_ARRIVALS_OPENED;
  if (filter.body) arrivals = await sift(arrivals.slice(0, MOST_ARRIVALS_OPENED), filter, context, threads);

  const reachesBack = (filter.since ?? 0) > lacksUntil;
  const reach = reachesBack ? '' : `, which goes back to ${formatDay(lacksUntil)}`;
  return {
    source: 'index',
    pages: merged(indexed.pages, arrivals),
    filter: { ...filter, body: undefined },
    isComplete: reachesBack && !hasUnopened,
    bodiesMissing: filter.body ? indexed.bodiesMissing : undefined,
    note: `New inbox mail, and the index of ${formatTime(listedAt)}${reach}. force_live asks Mail for all of it.`,
  };
}

export async function fromMail(filter: MessageFilter, live: LiveMail): Promise<Candidates> {
  const { messages, isComplete } = await live.list(filter, { recipients: true, mayStop: true });
  const note = isComplete ? undefined : 'There was too much mail to list it all. Narrow it by mailbox or date.';
  return { source: 'live', pages: [messages], filter, isComplete, note };
}
