import type { Batch, CrawlRequest, Entity } from '@bite/host';
import { flagsOf, formatAddress } from '../message-row.ts';
import { isDiscarded, mailboxesIn } from '../places.ts';
import { findChanges, LACKING, stampsOf } from './changes.ts';
import { type Lacking, watchListOf } from './late-bodies.ts';
import type { TextPool } from './text-pool.ts';
import type { SearchText, Whereabouts } from './texts.ts';
import type { StoredMessage, View } from './view.ts';

const BATCH_SIZE = 1000;
const BATCHES_AHEAD = 3;
/** Fewer messages are read sooner than threads start. */
const WORTH_THREADS = 500;
/** Tells the next crawl that this one was interrupted, so that it compares everything. */
const UNFINISHED = '{}';
const NO_TEXT: SearchText = { own: '', quoted: '', attachmentNames: [] };

interface Loaded {
  rows: readonly number[];
  messages: readonly StoredMessage[];
  texts: readonly SearchText[];
}

const whereabouts = (view: View, { row, home }: StoredMessage): Whereabouts => [row, view.store.folders.of(home)];

function entityOf(message: StoredMessage, text: SearchText, stamp: string, preview: string = ''): Entity {
  const { from, to, copied, mailboxes, attachmentNames = [] } = message;
  const names = new Set([...text.attachmentNames, ...attachmentNames]);
  const body = text.own || preview;
  return {
    id: message.id,
    stamp: text.lacking === undefined ? stamp : `${stamp}${LACKING}${text.lacking}`,
    account: message.mailbox.account.id,
    containers: mailboxes.map(({ id }) => id),
    title: text.subject || message.subject,
    body: names.size === 0 ? body : [body, ...names].join('\n'),
    quoted: text.quoted || undefined,
    bodyMissing: text.lacking !== undefined || text === NO_TEXT,
    people: [...(from ? [from] : []), ...to, ...copied].map(formatAddress),
    date: message.received,
    discarded: mailboxes.some(isDiscarded),
    ...flagsOf(message),
  };
}

/** The rows that a crawl of one mailbox may take. No crawl of the store is limited by age. */
function rowsIn(view: View, mailbox: string): Map<number, string> {
  return stampsOf(view, view.within(view.stored(mailboxesIn(view.places, { mailbox }))));
}

/** Keeps the threads a few batches ahead of the index. */
async function* load(view: View, rows: readonly number[], noBody: boolean): AsyncGenerator<Loaded> {
  const isLarge = !noBody && rows.length >= WORTH_THREADS;
  const pool: TextPool | undefined = isLarge ? new (await import('./text-pool.ts')).TextPool() : undefined;
  async function read(batch: readonly number[]): Promise<Loaded> {
    const messages = view.messages(batch);
    if (noBody) return { rows: batch, messages, texts: [] };
    const files = messages.map((message) => whereabouts(view, message));
    return {
      rows: batch,
      messages,
      texts: await (pool?.read(files) ?? files.map((await import('./texts.ts')).readSearchText)),
    };
  }
  const ahead: Promise<Loaded>[] = [];
  try {
    for (let start = 0; start < rows.length || ahead.length > 0; ) {
      for (; start < rows.length && ahead.length < BATCHES_AHEAD; start += BATCH_SIZE) {
        const loading = read(rows.slice(start, start + BATCH_SIZE));
        // A failure is thrown when that batch's turn comes.
        loading.catch(() => {});
        ahead.push(loading);
      }
      yield await (ahead.shift() as Promise<Loaded>);
    }
  } finally {
    await pool?.close();
  }
}

/** Mail's own previews, which stand in for the text of messages that are not on disk. */
const previewsOf = (view: View, rows: readonly number[]): Record<number, string> =>
  view.store.envelope.json(
    `SELECT json_group_object(m.ROWID, s.summary) FROM json_each(?) wanted
     CROSS JOIN messages m ON m.ROWID = wanted.value CROSS JOIN summaries s ON s.ROWID = m.summary`,
    JSON.stringify(rows),
  );

export async function* crawlStore(view: View, request: CrawlRequest): AsyncGenerator<Batch> {
  const changes = await findChanges(view, request);
  const { lacking, next } = changes;
  const { container, noBody = false } = request.options;
  const allowed = container === undefined ? undefined : rowsIn(view, container);
  const rows = [...changes.stamps.keys()].filter((row) => allowed?.has(row) ?? true);
  const finished = (): string =>
    allowed ? UNFINISHED : JSON.stringify({ ...next, watched: watchListOf(view, lacking, next.watched) });
  if (rows.length === 0) yield { upsert: [], remove: changes.gone, remaining: 0, cursor: finished() };

  let remaining = rows.length;
  for await (const { rows: batch, messages, texts } of load(view, rows, noBody)) {
    const textless = messages.flatMap(({ row }, at): Lacking[] => {
      const size = texts[at]?.lacking;
      return size === undefined ? [] : [[row, size]];
    });
    lacking.push(...textless);
    const previews = previewsOf(
      view,
      textless.map(([row]) => row),
    );
    const upsert = messages.map((message, at) =>
      entityOf(message, texts[at] ?? NO_TEXT, changes.stamps.get(message.row) ?? '', previews[message.row]),
    );
    const kept = new Set(upsert.map(({ id }) => id));
    const renumbered = batch.flatMap((row) => changes.indexedAs.get(row) ?? []).filter((id) => !kept.has(id));
    remaining -= batch.length;
    yield {
      upsert,
      remove: [...changes.gone.splice(0), ...renumbered],
      remaining,
      damaged: texts.filter((text) => text.damaged).length,
      cursor: remaining === 0 ? finished() : UNFINISHED,
    };
  }
}
