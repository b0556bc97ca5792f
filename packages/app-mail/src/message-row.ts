import type { Flags } from '@bite/host';
import type { Address, MessageContent, MessageRow } from './reader.ts';

const ADDRESS = /^[^\s\p{C}@<>(),;:"\\[\]]+@[^\s\p{C}@<>(),;:"\\[\].]+(?:\.[^\s\p{C}@<>(),;:"\\[\].]+)+$/u;

export const isAddress = (text: string): boolean => ADDRESS.test(text);

export const formatAddress = ({ address, name }: Address): string =>
  name && address && name !== address ? `${name} <${address}>` : address || (name ?? '');

/** A listed message, once it has been opened. */
export const withHeaders = (message: MessageRow, { subject, from, messageId }: MessageContent): MessageRow => ({
  ...message,
  subject,
  from: message.from ?? from,
  messageId: messageId ?? message.messageId,
});

/** A message's state, as the index knows it. */
export const flagsOf = ({ read, flagged, mailboxes }: Pick<MessageRow, 'read' | 'flagged' | 'mailboxes'>): Flags => ({
  unread: !read,
  flagged,
  junk: mailboxes.some(({ role }) => role === 'junk'),
});
