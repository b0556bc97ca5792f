import { BiteError, dateInput, z } from '@bite/host';
import { timeSpan } from '@bite/kit/time-span';
import { scopeOf } from './places.ts';
import type { Mailbox, MailPlaces, MessageFilter } from './reader.ts';

/** Accepted, and not listed. */
const UNLISTED = { deprecated: true };

/** Every Mail tool takes it, although only listings are ever deferred. */
export const forceLiveInput = { force_live: z.boolean().optional().meta(UNLISTED) };

export const whereInput = z.object({ account: z.string().optional(), mailbox: z.string().optional() });

/** Names one message. Its place only speeds up scripting. */
export const messageInput = z.object({ id: z.string(), ...whereInput.shape, ...forceLiveInput });

export const attachmentInput = messageInput.extend({
  name: z.string().optional().describe('From attachment_names; default: the first'),
  index: z.int().min(0).optional(),
});

const words = z.string().trim().max(1000).optional();

export const filterInput = whereInput.extend({
  from: words,
  subject: words,
  unread: z.boolean().optional(),
  since: dateInput.optional(),
  until: dateInput.optional(),
  newsletter: z.boolean().optional(),
});

export const searchInput = filterInput.extend({
  to: words,
  body: words.describe('Words, as in search'),
  flagged: z.boolean().optional(),
  has_attachment: z.boolean().optional(),
  attachment: words.describe('Part of a file name'),
  attachment_type: words.describe('Such as pdf or image'),
  awaiting_reply: z.boolean().optional().describe('Sent by me, unanswered'),
  query: words.meta(UNLISTED),
  container: z.string().optional().meta(UNLISTED),
  junk: z.boolean().optional().meta(UNLISTED),
});

type Search = z.output<typeof searchInput>;

function mailboxesOf(places: MailPlaces, { account, mailbox, container, junk }: Search): readonly Mailbox[] {
  if (mailbox !== undefined && container !== undefined) {
    throw new BiteError('invalid_params', 'Give mailbox or container, not both.');
  }
  const scope = scopeOf(places, { account, mailbox: mailbox ?? container ?? (junk ? 'junk' : undefined) });
  return junk === undefined ? scope : scope.filter(({ role }) => (role === 'junk') === junk);
}

export async function filterOf(places: MailPlaces, input: Search): Promise<MessageFilter> {
  const { from, to, subject, unread, flagged, newsletter, attachment, attachment_type: type } = input;
  const { since, until } = timeSpan(input);
  return {
    mailboxes: mailboxesOf(places, input),
    from: from ? [from] : undefined,
    to,
    subject,
    body: [input.query, input.body].filter(Boolean).join(' ') || undefined,
    unread,
    flagged,
    since,
    until,
    newsletter,
    hasAttachment: input.has_attachment,
    attachment: attachment || type ? (await import('./file-types.ts')).attachmentTest(attachment, type) : undefined,
    awaitingReply: input.awaiting_reply,
  };
}
