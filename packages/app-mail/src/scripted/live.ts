import type { ReadContext } from '@bite/host';
import { isSameMessage, type MessageRef } from '../message-id.ts';
import { type Envelope, listMessages, listRows } from '../methods.ts';
import { prominence } from '../places.ts';
import type { Account, Address, Mailbox, MailPlaces, MessageFilter, MessageRow } from '../reader.ts';
import { boxOf, idOf, labelsOf } from './boxes.ts';

/** What only opening a message tells. */
export interface Details {
  references: readonly string[];
  attachmentNames: readonly string[];
  isNewsletter: boolean;
}

export interface ScriptedRow extends MessageRow {
  cc: readonly Address[];
  details?: Details;
}

/** Reading one more large mailbox could take this long. */
export const RESERVE_MS = 15_000;

/** Of one mailbox: what fits in one reply from the helper. */
export const MOST_LISTED = 50_000;
const MOST_HINTS = 10_000;

/** The mailbox of each row that this process has lately shown, since a caller is likely to ask for those next. */
const lastSeenIn = new Map<number, string>();

export function noteWhere(messages: readonly MessageRow[]): void {
  if (lastSeenIn.size > MOST_HINTS) lastSeenIn.clear();
  for (const { row, mailbox } of messages) lastSeenIn.set(row, mailbox.id);
}

const byProminence = (a: Mailbox, b: Mailbox): number => prominence(a) - prominence(b);

export const newestFirst = (a: MessageRow, b: MessageRow): number => b.received - a.received || b.row - a.row;

/** Makes a filter that passes each message once, in however many mailboxes it has a copy. */
export function firstOfItsCopies(): (message: MessageRow) => boolean {
  const seen = new Set<string>();
  return ({ id, messageId, subject }) => {
    const key = messageId ? `${messageId} ${subject}` : id;
    return !seen.has(key) && Boolean(seen.add(key));
  };
}

/** Mail gives `Name <address>`, with the name already decoded and perhaps quoted. */
function parseSender(sender: string): Address | undefined {
  const opening = sender.endsWith('>') ? sender.lastIndexOf('<') : -1;
  if (opening < 0) return sender ? { address: sender } : undefined;
  const name = sender
    .slice(0, opening)
    .trim()
    .replace(/^"(.*)"$/s, '$1');
  return { address: sender.slice(opening + 1, -1), name: name || undefined };
}

/** Lists messages by asking Mail: a few events for each mailbox, however many messages it holds. */
export class LiveMail {
  readonly #context: ReadContext;
  readonly #places: MailPlaces;
  readonly #labels = new Map<Account, Map<number, Mailbox[]>>();

  constructor(context: ReadContext, places: MailPlaces) {
    this.#context = context;
    this.#places = places;
  }

  /** Newest first. Where `mayStop`, mailboxes that there is no time for are left out. */
  async list(
    { mailboxes, since, until }: Pick<MessageFilter, 'mailboxes' | 'since' | 'until'>,
    { recipients, mayStop }: { recipients: boolean; mayStop?: boolean },
  ): Promise<{ messages: ScriptedRow[]; isComplete: boolean }> {
    const found = new Map<number, ScriptedRow>();
    let isComplete = true;
    for (const mailbox of mailboxes.toSorted(byProminence)) {
      if (mayStop && this.#context.timeLeft() < RESERVE_MS) {
        isComplete = false;
        break;
      }
      const envelopes = await this.#addNewest(found, mailbox, { since, until }, recipients);
      if (envelopes.length > MOST_LISTED) isComplete = false;
    }
    return { messages: [...found.values()].sort(newestFirst), isComplete };
  }

  /** Newest first. A mailbox that is too large for one reply takes several. */
  async listAll(): Promise<ScriptedRow[]> {
    const found = new Map<number, ScriptedRow>();
    for (const mailbox of this.#places.mailboxes.toSorted(byProminence)) {
      for (let until: number | undefined, isWhole = false; !isWhole; ) {
        const envelopes = await this.#addNewest(found, mailbox, { until }, true);
        const oldest = envelopes.at(-1)?.received ?? 0;
        isWhole = envelopes.length <= MOST_LISTED;
        // The next reply begins with that same second, unless the second alone has filled this one.
        until = oldest === until ? oldest - 1 : oldest;
      }
    }
    return [...found.values()].sort(newestFirst);
  }

  /** Newest first. Where nothing has arrived, a mailbox costs only a look at its rows. */
  async arrivals(mailboxes: readonly Mailbox[], above: number): Promise<ScriptedRow[]> {
    const arrived: ScriptedRow[] = [];
    for (const mailbox of mailboxes) {
      const envelopes = await this.#context.call(listMessages, {
        box: boxOf(mailbox),
        rows: [],
        above,
        recipients: true,
      });
      arrived.push(...(await this.#visible(envelopes, mailbox)));
    }
    return arrived.sort(newestFirst);
  }

  /** An id does not say where its message is, so mailboxes are asked in turn, the likeliest first. */
  async find(refs: readonly MessageRef[], within: readonly Mailbox[]): Promise<(ScriptedRow | undefined)[]> {
    const hinted = new Set(refs.map(({ row }) => lastSeenIn.get(row)));
    const rank = ({ id, role }: Mailbox): number => (hinted.has(id) ? 0 : role === 'inbox' ? 1 : role ? 2 : 3);
    const found = new Map<number, ScriptedRow>();
    for (const mailbox of within.toSorted((a, b) => rank(a) - rank(b))) {
      const rows = refs.map(({ row }) => row).filter((row) => !found.has(row));
      if (rows.length === 0) break;
      const envelopes = await this.#context.call(listMessages, { box: boxOf(mailbox), rows, recipients: true });
      for (const message of await this.#visible(envelopes, mailbox)) {
        found.set(message.row, {
          ...message,
          mailbox: message.mailboxes.find((one) => within.includes(one)) ?? mailbox,
        });
      }
    }
    return refs.map((ref) => {
      const message = found.get(ref.row);
      return message && isSameMessage(ref, message.id) ? message : undefined;
    });
  }

  /** Gives what Mail replied, which is one more than `MOST_LISTED` where the mailbox has more. */
  async #addNewest(
    found: Map<number, ScriptedRow>,
    mailbox: Mailbox,
    span: Pick<MessageFilter, 'since' | 'until'>,
    recipients: boolean,
  ): Promise<Envelope[]> {
    const newest = { count: MOST_LISTED + 1, ...span };
    const envelopes = await this.#context.call(listMessages, { box: boxOf(mailbox), newest, recipients });
    for (const message of await this.#visible(envelopes, mailbox))
      if (!found.has(message.row)) found.set(message.row, message);
    return envelopes;
  }

  async #visible(envelopes: readonly Envelope[], mailbox: Mailbox): Promise<ScriptedRow[]> {
    if (envelopes.length === 0) return [];
    const labels = await this.#labelsIn(mailbox.account);
    const hidden = new Set(this.#places.hidden);
    return envelopes.flatMap((envelope) => {
      // On Gmail, a message that arrived after the labels were read may have a hidden one.
      const mailboxes = labels ? labels.get(envelope.row) : [mailbox];
      return mailboxes?.every((one) => !hidden.has(one)) ? rowOf(envelope, mailbox, mailboxes) : [];
    });
  }

  /** For a Gmail account: the mailboxes that show each row. */
  async #labelsIn(account: Account): Promise<Map<number, Mailbox[]> | undefined> {
    const mailboxes = labelsOf(this.#places, account).sort(byProminence);
    if (mailboxes.length === 0 || this.#labels.has(account)) return this.#labels.get(account);
    const labels = new Map<number, Mailbox[]>();
    for (const mailbox of mailboxes) {
      for (const row of await this.#context.call(listRows, { box: boxOf(mailbox) })) {
        labels.set(row, [...(labels.get(row) ?? []), mailbox]);
      }
    }
    this.#labels.set(account, labels);
    return labels;
  }
}

function rowOf(envelope: Envelope, mailbox: Mailbox, mailboxes: readonly Mailbox[]): ScriptedRow {
  const { row, subject, sender, received, read, flagged, messageId, to = [], cc = [] } = envelope;
  const facts = { row, subject, received, read, flagged, to, cc, mailbox, mailboxes };
  return { id: idOf(envelope), ...facts, from: parseSender(sender), messageId: messageId || undefined };
}
