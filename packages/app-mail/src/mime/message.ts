import type { MessageContent } from '../reader.ts';
import { type BodyOptions, readBody } from './body.ts';
import { messageIdOf, parseMessageIds, rawField } from './fields.ts';
import { checkLimit } from './limits.ts';
import { parseParts } from './parts.ts';
import { decodeField, parseAddresses, statedSubject } from './words.ts';

const DELIVERY_FIELDS = ['delivered-to', 'x-original-to', 'envelope-to', 'original-recipient'];

/** What Mail knows of a message besides its bytes. */
interface Known extends Pick<BodyOptions, 'detached'> {
  subject?: string;
}

/** Reads an RFC 822 message, or its headers alone. It takes any bytes, and throws only `too_large`. */
export function parseMessage(bytes: Buffer, { detached, subject }: Known = {}): MessageContent {
  checkLimit('bytes in a message', bytes.length);
  const root = parseParts(bytes);
  const field = (name: string): string => rawField(root.head, name);
  const { text, bodyMissing, attachments } = readBody(root, { links: true, detached });
  return {
    subject: statedSubject(root.head) || subject || decodeField(field('subject')),
    from: parseAddresses(field('from'))[0],
    to: parseAddresses(field('to')),
    cc: parseAddresses(field('cc')),
    bcc: parseAddresses(field('bcc')),
    replyTo: parseAddresses(field('reply-to')),
    deliveredTo: DELIVERY_FIELDS.map((name) => field(name).replace(/^rfc822;|[<>\s]/gi, '')).filter(Boolean),
    sent: Date.parse(field('date')) || undefined,
    messageId: messageIdOf(root.head),
    references: [...new Set(parseMessageIds(`${field('references')} ${field('in-reply-to')}`))],
    unsubscribe: decodeField(field('list-unsubscribe')) || undefined,
    text,
    bodyMissing,
    attachments,
  };
}
