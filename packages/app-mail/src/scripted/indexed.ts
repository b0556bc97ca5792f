// The index holds enough of each message for a search to need no more from Mail.
import type { Entity, Found, Hit, ReadContext } from '@bite/host';
import { parseMessageId } from '../message-id.ts';
import { flagsOf, formatAddress } from '../message-row.ts';
import { splitQuotations } from '../mime/quotations.ts';
import { isDiscarded } from '../places.ts';
import type { MailPlaces, MessageContent, MessageFilter } from '../reader.ts';
import { detailsOf } from './content.ts';
import { newestFirst, type ScriptedRow } from './live.ts';
import { type Coverage, recall } from './memory.ts';

type Extra = Pick<ScriptedRow, 'from' | 'to' | 'cc' | 'messageId' | 'details'>;

const FIRST_PAGE = 250;
const GROWTH = 4;

export const stampOf = ({ read, flagged, mailboxes }: ScriptedRow, hasBody: boolean): string =>
  [Number(hasBody), Number(read), Number(flagged), ...mailboxes.map(({ path }) => path)].join();

export function entityOf(message: ScriptedRow, content: MessageContent | undefined): Entity {
  const { id, from, to, cc, messageId, mailboxes } = message;
  const details = content && detailsOf(content);
  const { own, quoted } = splitQuotations(content?.text ?? '');
  return {
    id,
    stamp: stampOf(message, content !== undefined),
    account: message.mailbox.account.id,
    containers: mailboxes.map((mailbox) => mailbox.id),
    title: message.subject,
    body: [own, ...(details?.attachmentNames ?? [])].join('\n'),
    quoted: quoted || undefined,
    bodyMissing: content === undefined,
    people: [...(from ? [from] : []), ...to, ...cc].map(formatAddress),
    date: message.received,
    discarded: mailboxes.some(isDiscarded),
    ...flagsOf(message),
    extra: { from, to, cc, messageId, details } satisfies Extra,
  };
}

function rowOf(hit: Hit, places: MailPlaces, filter: MessageFilter): ScriptedRow | undefined {
  const mailboxes = hit.containers.flatMap((id) => places.mailboxes.find((mailbox) => mailbox.id === id) ?? []);
  const mailbox = mailboxes.find((one) => filter.mailboxes.includes(one));
  if (!mailbox || mailboxes.length < hit.containers.length) return undefined;
  const extra = hit.extra as Extra;
  return {
    ...extra,
    id: hit.id,
    row: parseMessageId(hit.id).row,
    mailbox,
    mailboxes,
    subject: hit.title,
    received: hit.date ?? 0,
    read: !hit.unread,
    flagged: hit.flagged ?? false,
    attachmentNames: extra.details?.attachmentNames,
    snippet: filter.body ? hit.snippet : undefined,
  };
}

export interface Indexed extends Coverage, Pick<Found, 'bodiesMissing'> {
  /** Newest first, narrowed by the filters that the index knows. */
  pages: AsyncIterable<ScriptedRow[]>;
}

/** Undefined until a crawl has finished, and for mailboxes that the index was told to forget. */
export async function searchIndex(
  context: ReadContext,
  places: MailPlaces,
  filter: MessageFilter,
): Promise<Indexed | undefined> {
  const { body: text, since, until, unread, flagged } = filter;
  const containers = filter.mailboxes.map(({ id }) => id);
  const query = {
    app: 'mail',
    sort: 'newest',
    text: text || undefined,
    containers,
    since,
    until,
    unread,
    flagged,
  } as const;
  const ask = (offset: number, limit: number): Promise<Found | undefined> =>
    context.host.hooks.search.promise({ ...query, offset, limit }, context);
  const coverage = recall(context.host, 'coverage');
  const first = coverage && (await ask(0, FIRST_PAGE));
  if (!coverage || !first?.complete || first.hasForgotten) return undefined;

  async function* pages(): AsyncGenerator<ScriptedRow[]> {
    let held: ScriptedRow[] = [];
    for (let [found, offset] = [first, 0]; found; ) {
      const rows = [...held, ...found.hits.flatMap((hit) => rowOf(hit, places, filter) ?? [])].sort(newestFirst);
      if (!found.truncated) return yield rows;
      // The next page may have more of the same second, and the order within a second is ours.
      const edge = found.hits.at(-1)?.date;
      held = rows.filter(({ received }) => received === edge);
      yield rows.filter(({ received }) => received !== edge);
      offset += found.hits.length;
      found = await ask(offset, offset * GROWTH);
    }
  }
  return { ...coverage, pages: pages(), bodiesMissing: first.bodiesMissing };
}
