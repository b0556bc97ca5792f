import { ifPresent, ScriptError } from '@bite/kit/osa/dispatch';
import type { Address, Mailbox, Message } from './app.ts';
import { type Box, mailboxAt } from './mailboxes.ts';

export interface Known {
  row: number;
  messageId: string;
}

interface Envelope extends Known {
  received: number;
}

/** Up to this many are asked for one at a time, which spares Mail reading every message of a large mailbox. */
const FEW = 10;
const MOST_TRIES = 3;

/** A message that Gmail shows under a label cannot always be reached there by its id. */
export function messageIn(mailbox: Mailbox, row: number): Message | undefined {
  const direct = mailbox.messages.byId(row);
  if (ifPresent(() => direct.id()) === row) return direct;
  return ifPresent(() => mailbox.messages.whose({ id: row })()[0]);
}

/** Undefined where the row is gone, or has come to stand for another message. */
export function knownMessage(mailbox: Mailbox, { row, messageId }: Known): Message | undefined {
  const message = messageIn(mailbox, row);
  return message && (message.messageId() ?? '') === messageId ? message : undefined;
}

/** Reads one property of each of some messages. */
type Column = <Value>(read: (message: Message) => Value) => Value[];

export const oneByOne =
  (messages: Message[]): Column =>
  (read) =>
    messages.map(read);

/** Asked of a collection, a property comes for all of its elements in one event. */
const allAtOnce =
  (mailbox: Mailbox): Column =>
  (read) =>
    read(mailbox.messages as never) as never;

function recipients(column: Column, kind: 'toRecipients' | 'ccRecipients'): Address[][] {
  const names = column((message) => message[kind].name());
  return column((message) => message[kind].address()).map((addresses, n) =>
    addresses.map((address, position) => ({ address: address ?? '', name: names[n]?.[position] ?? undefined })),
  );
}

export function envelopes(column: Column, withRecipients: boolean = false): Envelope[] {
  const rows = column((message) => message.id());
  const fields = Object.entries({
    messageId: column((message) => message.messageId()).map((id) => id ?? ''),
    subject: column((message) => message.subject()).map((subject) => subject ?? ''),
    sender: column((message) => message.sender()).map((sender) => sender ?? ''),
    received: column((message) => message.dateReceived()).map((date) => date?.getTime() ?? 0),
    read: column((message) => message.readStatus()),
    flagged: column((message) => message.flaggedStatus()),
    junk: column((message) => message.junkMailStatus()),
    ...(withRecipients && { to: recipients(column, 'toRecipients'), cc: recipients(column, 'ccRecipients') }),
  });
  return rows.map(
    (row, n) => ({ row, ...Object.fromEntries(fields.map(([name, all]) => [name, all[n]])) }) as Envelope,
  );
}

/** Mail that arrives between two columns would shift one against the other, so the ids are read before and after. */
function wholeMailbox(mailbox: Mailbox, withRecipients: boolean | undefined): Envelope[] {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const all = envelopes(allAtOnce(mailbox), withRecipients);
    if (mailbox.messages.id().join() === all.map(({ row }) => row).join()) return all;
  }
  throw new ScriptError('conflict', 'The mailbox kept changing while it was read. Try again once Mail has synced.');
}

/** Some mailboxes, such as Exchange's Notes, hold nothing that a script can reach. */
export const rowsIn = (mailbox: Mailbox): number[] => ifPresent(() => mailbox.messages.id()) ?? [];

export const rows = ({ box }: { box: Box }): number[] => rowsIn(mailboxAt(box));

interface Listing {
  box: Box;
  rows?: number[];
  above?: number;
  newest?: { count: number; since?: number; until?: number };
  recipients?: boolean;
  afterSeconds?: number;
}

function newestOf(all: Envelope[], { count = all.length, since = -Infinity, until = Infinity } = {}): Envelope[] {
  const within = all.filter(({ received }) => received >= since && received <= until);
  return within.sort((a, b) => b.received - a.received).slice(0, count);
}

export function messages(listing: Listing): Envelope[] {
  const { above = Number.POSITIVE_INFINITY, recipients: withRecipients } = listing;
  if (listing.afterSeconds) delay(listing.afterSeconds);
  const mailbox = mailboxAt(listing.box);
  if (!listing.rows) return newestOf(ifPresent(() => wholeMailbox(mailbox, withRecipients)) ?? [], listing.newest);
  const asked = new Set(listing.rows);
  const isWanted = (row: number): boolean => asked.has(row) || row > above;
  const wanted = rowsIn(mailbox).filter(isWanted);
  if (wanted.length > FEW) return wholeMailbox(mailbox, withRecipients).filter(({ row }) => isWanted(row));
  return wanted.flatMap((row) => {
    const message = messageIn(mailbox, row);
    return (message && ifPresent(() => envelopes(oneByOne([message]), withRecipients))) ?? [];
  });
}

/** Asking for the source makes Mail download every attachment, and on Exchange it may come back empty. */
function opened(message: Message, mostBytes: number): object {
  const source = message.messageSize() <= mostBytes && message.source();
  if (source) return { source };
  return { source: message.allHeaders() ?? '', text: message.content() ?? '', files: message.mailAttachments.name() };
}

export function open(params: { box: Box; rows: number[]; mostBytes: number }): object[] {
  const mailbox = mailboxAt(params.box);
  return params.rows.flatMap((row) => {
    const message = messageIn(mailbox, row);
    return (message && ifPresent(() => ({ row, ...opened(message, params.mostBytes) }))) ?? [];
  });
}
