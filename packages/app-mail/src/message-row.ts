import type { Flags } from '@bite/host';
import type { Address, MessageRow } from './reader.ts';

export const formatAddress = ({ address, name }: Address): string =>
  name && address && name !== address ? `${name} <${address}>` : address || (name ?? '');

/** A message's state, as the index knows it. */
export const flagsOf = ({ read, flagged, mailboxes }: Pick<MessageRow, 'read' | 'flagged' | 'mailboxes'>): Flags => ({
  unread: !read,
  flagged,
  junk: mailboxes.some(({ role }) => role === 'junk'),
});
