import { type Batch, type CrawlRequest, type ReadContext, tryLock } from '@bite/host';
import { DAY_MS, formatDay } from '@bite/kit/dates';
import { chunks } from '../chunks.ts';
import { mailboxesIn, visiblePlaces } from '../places.ts';
import { askForAccounts } from './accounts.ts';
import { OPENED_AT_ONCE, openAll } from './content.ts';
import { entityOf, stampOf } from './indexed.ts';
import { LiveMail, type ScriptedRow } from './live.ts';
import { crawlLockPath, remember } from './memory.ts';
import { DEFAULT_DAYS, windowsOf } from './schedule.ts';

const BATCH_SIZE = 4 * OPENED_AT_ONCE;
/** Others take the lock for an instant, to see whether it is held. */
const LOCK_WAIT_MS = 2000;

async function load(messages: readonly ScriptedRow[], context: ReadContext): Promise<Batch['upsert']> {
  const entities = [];
  for (const few of chunks(messages, OPENED_AT_ONCE)) {
    const contents = await openAll(context, few);
    entities.push(...few.map((message) => entityOf(message, contents.get(message.row))));
  }
  return entities;
}

/**
 * Listing is cheap and opening is not. So each crawl lists everything, which also finds what was moved, marked
 * or deleted at any age, and opens only what differs from the index, a window at a time from the newest.
 */
async function* changes(request: CrawlRequest, context: ReadContext): AsyncGenerator<Batch> {
  const { windowDays = DEFAULT_DAYS, container, full, noBody } = request.options;
  const { host } = context;
  const listedAt = Date.now();
  const places = await visiblePlaces(await askForAccounts(context), context);
  const chosen = new Set(mailboxesIn(places, { mailbox: container }));
  const since = listedAt - windowDays * DAY_MS;
  const messages = await new LiveMail(context, places).listAll();
  const known = await request.known();

  const isWanted = (message: ScriptedRow): boolean =>
    known.has(message.id) || (message.received >= since && message.mailboxes.some((mailbox) => chosen.has(mailbox)));
  const isCurrent = (message: ScriptedRow): boolean =>
    !full && [stampOf(message, true), noBody && stampOf(message, false)].includes(known.get(message.id) ?? '');
  const stale = messages.filter((message) => isWanted(message) && !isCurrent(message));
  const present = new Set(messages.map(({ id }) => id));
  const found = stale.length;
  yield { upsert: [], remove: [...known.keys()].filter((id) => !present.has(id)), remaining: found };

  let processed = 0;
  for (const window of windowsOf(stale, listedAt)) {
    for (const batch of chunks(window.messages, BATCH_SIZE)) {
      remember(host, 'progress', { processed, found, window: formatDay(window.since) });
      const upsert = noBody ? batch.map((message) => entityOf(message, undefined)) : await load(batch, context);
      processed += batch.length;
      yield { upsert, remove: [], remaining: found - processed };
    }
  }
  const newestLacking = messages.find((message) => !isWanted(message));
  const highestRow = messages.reduce((highest, { row }) => Math.max(highest, row), 0);
  remember(host, 'coverage', { listedAt, highestRow, lacksUntil: newestLacking?.received });
}

export async function* crawl(request: CrawlRequest, context: ReadContext): AsyncGenerator<Batch> {
  remember(context.host, 'progress', { processed: 0, found: 0 });
  remember(context.host, 'keepsBodies', !request.options.noBody);
  const lock = tryLock(crawlLockPath(context.host), LOCK_WAIT_MS);
  try {
    yield* changes(request, context);
  } finally {
    lock?.release();
  }
}
