import type { ReadContext } from '@bite/host';
import { fold } from '@bite/kit/fold';
import { chunks } from '../chunks.ts';
import type { Account, Mailbox, MailPlaces, MessageRow } from '../reader.ts';
import { detailsOf, OPENED_AT_ONCE, openAll } from './content.ts';
import { searchIndex } from './indexed.ts';
import { firstOfItsCopies, type LiveMail, newestFirst, type ScriptedRow } from './live.ts';

/** Such as `Re:`, `AW:` and `Fwd[2]:`, in any language. */
const PREFIXES = /^(?:\s*\p{L}{1,6}(?:\[\d+\])?\s?[:：])+/u;
/** Of the messages that share a subject, as a daily report's do, only the nearest in time are opened. */
const MOST_CANDIDATES = 100;

const topicOf = ({ subject }: MessageRow): string => fold(subject.replace(PREFIXES, '').trim());

const hasRole = ({ mailboxes }: MessageRow, role: Mailbox['role']): boolean =>
  mailboxes.some((one) => one.role === role);

/** Scripting knows no conversations. These are the messages of one account and subject whose headers link them. */
export class Threads {
  readonly #context: ReadContext;
  readonly #places: MailPlaces;
  readonly #live: LiveMail;
  readonly #topics = new Map<Account, Map<string, ScriptedRow[]>>();

  constructor(context: ReadContext, places: MailPlaces, live: LiveMail) {
    this.#context = context;
    this.#places = places;
    this.#live = live;
  }

  /** Oldest first. */
  async of(message: ScriptedRow): Promise<ScriptedRow[]> {
    const others = await this.#linked(message, () => true);
    return [message, ...others].sort((a, b) => newestFirst(b, a));
  }

  async isAwaitingReply(message: ScriptedRow): Promise<boolean> {
    if (!this.#isMine(message) || hasRole(message, 'drafts')) return false;
    const answers = await this.#linked(message, (other) => other.received > message.received && !this.#isMine(other));
    return answers.length === 0;
  }

  #isMine(message: MessageRow): boolean {
    const sender = message.from?.address.toLowerCase();
    const isOwn = this.#places.accounts.some(({ emails }) => emails.some((email) => email.toLowerCase() === sender));
    return isOwn || hasRole(message, 'sent');
  }

  async #linked(message: ScriptedRow, isWanted: (other: ScriptedRow) => boolean): Promise<ScriptedRow[]> {
    const distance = (other: ScriptedRow): number => Math.abs(other.received - message.received);
    const candidates = ((await this.#topicsIn(message.mailbox.account)).get(topicOf(message)) ?? [])
      .filter(
        (other) =>
          other.row !== message.row && (!other.messageId || other.messageId !== message.messageId) && isWanted(other),
      )
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, MOST_CANDIDATES);
    if (candidates.length === 0) return [];
    for (const unopened of chunks(
      [message, ...candidates].filter(({ details }) => !details),
      OPENED_AT_ONCE,
    )) {
      const contents = await openAll(this.#context, unopened);
      for (const one of unopened) {
        const content = contents.get(one.row);
        one.details = content && detailsOf(content);
      }
    }
    const idsOf = ({ messageId, details }: ScriptedRow): string[] => [
      ...(messageId ? [messageId] : []),
      ...(details?.references ?? []),
    ];
    const known = new Set(idsOf(message));
    // Nearest first, so that a chain of messages which each name only the one before is followed outwards.
    return candidates.filter((other) => {
      if (!idsOf(other).some((id) => known.has(id))) return false;
      for (const id of idsOf(other)) known.add(id);
      return true;
    });
  }

  /** New answers land in the inbox and in Sent, which are read live. The index, if there is one, spares reading the rest. */
  async #topicsIn(account: Account): Promise<Map<string, ScriptedRow[]>> {
    const cached = this.#topics.get(account);
    if (cached) return cached;
    const mailboxes = this.#places.mailboxes.filter((one) => one.account === account && one.role !== 'junk');
    const busy = mailboxes.filter(({ role }) => role === 'inbox' || role === 'sent' || role === 'drafts');
    const indexed = await searchIndex(this.#context, this.#places, {
      mailboxes: mailboxes.filter((one) => !busy.includes(one)),
    });
    const { messages } = await this.#live.list({ mailboxes: indexed ? busy : mailboxes }, { recipients: true });
    for await (const page of indexed?.pages ?? []) for (const message of page) messages.push(message);

    const topics = new Map<string, ScriptedRow[]>();
    for (const message of messages.filter(firstOfItsCopies())) {
      const topic = topics.get(topicOf(message)) ?? [];
      topics.set(topicOf(message), topic);
      topic.push(message);
    }
    this.#topics.set(account, topics);
    return topics;
  }
}
