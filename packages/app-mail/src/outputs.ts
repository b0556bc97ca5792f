import { z } from '@bite/host';
import { formatTime } from '@bite/kit/dates';
import { formatAddress } from './message-row.ts';
import type { Address, MessageRow } from './reader.ts';

export const messageSummary = z.object({
  id: z.string(),
  account: z.string(),
  mailbox: z.string(),
  labels: z.array(z.string()).optional().describe('The other Gmail mailboxes that show it.'),
  subject: z.string(),
  from: z.string().optional(),
  to: z.array(z.string()).optional(),
  date: z.string(),
  read: z.boolean(),
  flagged: z.boolean(),
  attachment_names: z.array(z.string()).optional(),
  snippet: z.string().optional(),
  link: z.string().optional().describe('Opens it in Mail.'),
});

/** What any listing may say besides its rows. */
export const listingFields = {
  stale: z.string().optional(),
  deferred: z.literal(true).optional(),
  tool: z.string().optional(),
  reason: z.string().optional(),
  indexing: z.looseObject({}).optional(),
  hint: z.string().optional(),
};

const MOST_LISTED_RECIPIENTS = 10;

const unlessEmpty = <T>(list: readonly T[] | undefined): T[] | undefined => (list?.length ? (list as T[]) : undefined);

export const addressList = (addresses: readonly Address[]): string[] | undefined =>
  unlessEmpty(addresses.map(formatAddress));

const linkTo = (messageId: string | undefined): string | undefined =>
  messageId && `message://%3C${encodeURIComponent(messageId.toWellFormed()).replaceAll('%40', '@')}%3E`;

export function summarize(message: MessageRow): z.input<typeof messageSummary> {
  const { id, mailbox, subject, from, read, flagged, snippet } = message;
  const labels = message.mailboxes.filter((other) => other !== mailbox && other.role !== 'archive');
  return {
    id,
    account: mailbox.account.name,
    mailbox: mailbox.path,
    labels: unlessEmpty(labels.map(({ path }) => path)),
    subject,
    from: from && formatAddress(from),
    to: addressList(message.to.slice(0, MOST_LISTED_RECIPIENTS)),
    date: formatTime(message.received),
    read,
    flagged,
    attachment_names: unlessEmpty(message.attachmentNames),
    snippet,
    link: linkTo(message.messageId),
  };
}
