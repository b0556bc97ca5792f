import { BiteError } from '@bite/host';
import type { Box, Envelope, Marks } from '../methods.ts';
import { isDiscarded } from '../places.ts';
import type { Mailbox, MailPlaces, MessageRow } from '../reader.ts';
import { allMailOf, boxOf } from '../scripted/boxes.ts';

/** What chose the messages of a bulk change, so that Mail can choose them again in one event. */
export interface Selectors {
  read?: boolean;
  flagged?: boolean;
  senders?: readonly string[];
  subject?: string;
  byAge?: boolean;
}

/** Messages of one mailbox, and the one change that is planned for them: a move or marks. */
export interface Group {
  from: Box;
  ids: string[];
  to?: Box;
  set?: Partial<Marks>;
  selectors?: Selectors;
  /** On Gmail. */
  allMail?: Box;
  /** The other labels of these messages, which leaving All Mail takes off them. */
  lostLabels?: string[];
}

/** A message as it was just before its change. */
export interface Target extends Marks, Pick<Envelope, 'row' | 'messageId'> {
  id: string;
  /** Gmail already showed it where it is going. */
  wasThere?: boolean;
}

/** A group that has been checked against Mail. It holds all that is needed to see later what came of it. */
export interface Begun extends Omit<Group, 'ids'> {
  targets: Target[];
  /** The highest row of the destination beforehand. A message that arrives there gets a higher one. */
  highest: number;
}

/** A message that has been read or flagged since it was selected is no longer one that was meant. */
export const isStillSelected = (message: Marks, selectors: Selectors = {}): boolean =>
  (selectors.read ?? message.read) === message.read && (selectors.flagged ?? message.flagged) === message.flagged;

/** How many messages a preview shows. */
export const SAMPLE_SIZE = 10;

export const countOf = (count: number): string => `${count} message${count === 1 ? '' : 's'}`;

/** `messages` are all addressed in `from`. */
export function groupOf(places: MailPlaces, from: Mailbox, messages: readonly MessageRow[], change: Change): Group {
  const group = { from: boxOf(from), ids: messages.map(({ id }) => id) };
  if (!change.to) return { ...group, set: change.set };
  const allMail = allMailOf(places, from.account);
  const others = isDiscarded(change.to) ? messages.flatMap(({ mailboxes }) => mailboxes) : [];
  const lost = new Set(others.filter((mailbox) => mailbox !== from && mailbox !== allMail));
  const lostLabels = [...lost].map(({ path }) => path);
  return { ...group, to: boxOf(change.to), allMail: allMail && boxOf(allMail), lostLabels };
}

export interface Change {
  to?: Mailbox;
  set?: Partial<Marks>;
}

/** On Gmail, moving out of the inbox is still a change where the message already has the label that it goes to. */
export const isAlreadyIn = (message: MessageRow, to: Mailbox): boolean =>
  message.mailbox === to || (message.mailbox.role === 'archive' && message.mailboxes.includes(to));

const MARK_NAMES = { read: ['unread', 'read'], flagged: ['unflagged', 'flagged'], junk: ['not junk', 'junk'] } as const;

/** The marks that a call sets. */
export function marksOf({ read, flagged, junk }: Partial<Marks>): Partial<Marks> {
  const given = Object.entries({ read, flagged, junk }).filter(([, value]) => value !== undefined);
  if (given.length === 0) throw new BiteError('invalid_params', 'Say what to set: read, flagged or junk.');
  return Object.fromEntries(given);
}

/** Such as `read and unflagged`. */
export const describeMarks = (set: Partial<Marks>): string =>
  Object.entries(set)
    .map(([mark, value]) => MARK_NAMES[mark as keyof Marks][value ? 1 : 0])
    .join(' and ');
