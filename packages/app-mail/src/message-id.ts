import { BiteError } from '@bite/host';

/**
 * A message's id is `ROW-CHECK`. The row is the number by which both Mail's database and its
 * scripting know the message. Mail can give that number to another message, so the check sums up
 * the time received and the subject, which both routes can read.
 */
export interface MessageRef {
  row: number;
  /** Absent where a person typed the bare row number. */
  check?: string;
}

const ID = /^(\d{1,15})(?:-([0-9a-z]{1,7}))?$/;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const FIRST_COMBINING_MARK = 0x300;
const isAsciiLetterOrDigit = (code: number): boolean =>
  (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);

/** `received` is in milliseconds. Spaces, punctuation and Unicode form, where the routes may differ, do not count. */
export function formatMessageId(row: number, received: number, subject: string): string {
  const text = subject.normalize('NFD');
  let hash = Math.imul(FNV_OFFSET ^ Math.floor(received / 1000), FNV_PRIME);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isAsciiLetterOrDigit(code) || code >= FIRST_COMBINING_MARK) hash = Math.imul(hash ^ code, FNV_PRIME);
  }
  return `${row}-${(hash >>> 1).toString(36)}`;
}

export function parseMessageId(id: string): MessageRef {
  const [, row, check] = ID.exec(id.trim()) ?? [];
  if (row !== undefined) return { row: Number(row), ...(check && { check }) };
  throw new BiteError('invalid_params', `"${id}" is not a message id.`, {
    fix: 'Pass an id from mail_messages_search or search.',
  });
}

/** Whether the message that now has this id is the one that was asked for. */
export const isSameMessage = (asked: MessageRef, id: string): boolean =>
  asked.check === undefined ? id.startsWith(`${asked.row}-`) : id === `${asked.row}-${asked.check}`;

/** The same for a message that is gone, renumbered or hidden. */
export const messageNotFound = (id: string): BiteError =>
  new BiteError('not_found', `No message has the id ${id}.`, {
    fix: 'A message gets a new id when it moves. Search for it again.',
  });
