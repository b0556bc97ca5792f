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
  /** By id, the other labels that Trash or Junk takes off each message. */
  losesLabels?: Record<string, string[]>;
  /** By id, the labels that each message is to get back once it has moved. */
  regainsLabels?: Record<string, string[]>;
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

export interface Change {
  to?: Mailbox;
  set?: Partial<Marks>;
}

/** `messages` are all addressed in `from`. */
export function groupOf(places: MailPlaces, from: Mailbox, messages: readonly MessageRow[], change: Change): Group {
  const group = { from: boxOf(from), ids: messages.map(({ id }) => id) };
  if (!change.to) return { ...group, set: change.set };
  const allMail = allMailOf(places, from.account);
  const move = { ...group, to: boxOf(change.to) };
  if (!allMail) return move;
  const otherLabels = ({ mailboxes }: MessageRow): string[] =>
    mailboxes.filter((mailbox) => mailbox !== from && mailbox !== allMail).map(({ path }) => path);
  const losesLabels = Object.fromEntries(messages.map((message) => [message.id, otherLabels(message)]));
  return { ...move, allMail: boxOf(allMail), ...(isDiscarded(change.to) && { losesLabels }) };
}

/** The moves that give messages their labels back. A move from All Mail adds a label and takes none. */
export function relabelling({ allMail, regainsLabels = {} }: Begun, done: ReadonlyMap<Target, string>): Group[] {
  if (!allMail) return [];
  const groups = new Map<string, Group>();
  for (const [target, id] of done) {
    for (const path of regainsLabels[target.id] ?? []) {
      const group = groups.get(path) ?? { from: allMail, to: { ...allMail, path }, allMail, ids: [] };
      groups.set(path, group);
      group.ids.push(id);
    }
  }
  return [...groups.values()];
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
