import { BiteError, type ReadContext } from '@bite/host';
import { encodeCursor } from '@bite/kit/cursor';
import { chunks } from '../chunks.ts';
import type { MessageRef } from '../message-id.ts';
import { listMailboxes } from '../methods.ts';
import { isOlder, type Position, positionIn, positionOf } from '../position.ts';
import type {
  Mailbox,
  MailboxCount,
  MailPlaces,
  MailReader,
  MessageContent,
  MessageFilter,
  MessagePage,
  MessageRow,
  PageRequest,
  SenderCount,
} from '../reader.ts';
import { countSenders } from '../sender-counts.ts';
import { boxOf, isSameBox, labelsOf } from './boxes.ts';
import { type Candidates, fromIndex, fromMail } from './candidates.ts';
import { OPENED_AT_ONCE, scriptedContent } from './content.ts';
import { firstOfItsCopies, LiveMail, MOST_LISTED, noteWhere, RESERVE_MS, type ScriptedRow } from './live.ts';
import { envelopeTest, mustOpen, needsDetails, sift } from './sieve.ts';
import { Threads } from './threads.ts';

interface Walk {
  matches: ScriptedRow[];
  opened: number;
  /** The last message that was looked at, if the walk ran out of time or of messages that it may open. */
  stoppedAt?: ScriptedRow;
}

/** Answers by asking Mail, or from the index that a crawl has filled. */
export class ScriptedReader implements MailReader {
  readonly route = 'scripting';
  readonly places: MailPlaces;
  readonly #context: ReadContext;
  readonly #live: LiveMail;
  readonly #threads: Threads;

  constructor(context: ReadContext, places: MailPlaces) {
    this.places = places;
    this.#context = context;
    this.#live = new LiveMail(context, places);
    this.#threads = new Threads(context, places, this.#live);
  }

  /** Mail's own count would include messages with a hidden label. A total would make it open every mailbox. */
  async counts(mailboxes: readonly Mailbox[]): Promise<Map<string, MailboxCount>> {
    const accounts = [...new Set(mailboxes.map((mailbox) => boxOf(mailbox).account))];
    const listed = await this.#context.call(listMailboxes, { accounts });
    const counts = new Map<string, MailboxCount>();
    for (const mailbox of mailboxes) {
      let unread = listed.find((box) => isSameBox(box, boxOf(mailbox)))?.unread ?? 0;
      if (unread > 0 && labelsOf(this.places, mailbox.account).some((label) => this.places.hidden.includes(label))) {
        unread = (await this.select({ mailboxes: [mailbox], unread: true })).length;
      }
      counts.set(mailbox.id, { unread });
    }
    return counts;
  }

  async search(filter: MessageFilter, page: PageRequest): Promise<MessagePage> {
    const after = positionIn(page.cursor);
    const candidates =
      (page.forceLive ? undefined : await this.#fromIndex(filter)) ?? (await fromMail(filter, this.#live));
    const { source, isComplete, bodiesMissing } = candidates;
    const mayCount = source === 'live' ? page.count !== false : page.count === true;
    const isCounted = mayCount && !after && !isCostly(filter);
    const enough = isCounted ? Number.POSITIVE_INFINITY : page.limit + 1;
    const { matches, opened, stoppedAt } = await this.#walk(candidates, { after, enough, mostOpened: page.maxScan });

    const messages = matches.slice(0, page.limit);
    noteWhere(messages);
    const last = matches.length > page.limit ? messages.at(-1) : stoppedAt;
    const isWhole = isComplete && !after && (isCounted || !last);
    const stopped =
      last === stoppedAt &&
      stoppedAt &&
      `Stopped after opening ${opened} messages. Go on with next_cursor, or run index_rebuild.`;
    return {
      messages,
      source,
      truncated: last !== undefined || !isComplete,
      nextCursor: last && encodeCursor(positionOf(last)),
      count: isWhole && page.count !== false ? matches.length : undefined,
      scanned: opened || undefined,
      bodiesMissing,
      note: [candidates.note, stopped].filter(Boolean).join(' ') || undefined,
    };
  }

  async select(filter: MessageFilter): Promise<ScriptedRow[]> {
    const { messages, isComplete } = await this.#live.list(filter, { recipients: Boolean(filter.to) });
    if (isComplete) return messages.filter(envelopeTest(filter));
    throw new BiteError('too_large', `Scripting lists at most ${MOST_LISTED} messages of a mailbox at once.`, {
      fix: 'Narrow it by date, or grant Full Disk Access.',
    });
  }

  async senders(filter: MessageFilter): Promise<SenderCount[]> {
    const candidates = (needsDetails(filter) && (await this.#fromIndex(filter))) || {
      pages: [await this.select(filter)],
      filter,
    };
    const all = Number.POSITIVE_INFINITY;
    const { matches, stoppedAt } = await this.#walk(candidates, { enough: all, mostOpened: all });
    if (!stoppedAt) return countSenders(matches);
    throw new BiteError('timeout', 'Mail could not open that many messages in time.', {
      fix: 'Narrow it with mailbox or since, or run index_rebuild.',
    });
  }

  find(
    refs: readonly MessageRef[],
    within: readonly Mailbox[] = this.places.mailboxes,
  ): Promise<(MessageRow | undefined)[]> {
    return this.#live.find(refs, within);
  }

  content(message: MessageRow): Promise<MessageContent> {
    return scriptedContent(this.#context, message);
  }

  /** Takes the rows that this reader gave out. */
  thread(message: MessageRow): Promise<MessageRow[]> {
    return this.#threads.of(message as ScriptedRow);
  }

  #fromIndex(filter: MessageFilter): Promise<Candidates | undefined> {
    return fromIndex(filter, { context: this.#context, places: this.places, live: this.#live, threads: this.#threads });
  }

  async #walk(
    { pages, filter }: Pick<Candidates, 'pages' | 'filter'>,
    { after, enough, mostOpened }: { after?: Position; enough: number; mostOpened: number },
  ): Promise<Walk> {
    const [passes, isFirstCopy] = [envelopeTest(filter), firstOfItsCopies()];
    const isAhead = (message: ScriptedRow): boolean => !after || isOlder(message, after);
    const walk: Walk = { matches: [], opened: 0 };
    let last: ScriptedRow | undefined;
    for await (const page of pages) {
      const ahead = page.filter((message) => passes(message) && isFirstCopy(message) && isAhead(message));
      for (const few of chunks(ahead, Math.min(OPENED_AT_ONCE, mostOpened))) {
        const opening = few.filter((message) => mustOpen(message, filter)).length;
        const isLate = isCostly(filter) && this.#context.timeLeft() < RESERVE_MS;
        if (last && (walk.opened + opening > mostOpened || isLate)) return { ...walk, stoppedAt: last };
        walk.matches.push(...(await sift(few, filter, this.#context, this.#threads)));
        walk.opened += opening;
        last = few.at(-1);
        if (walk.matches.length >= enough) return walk;
      }
    }
    return walk;
  }
}

const isCostly = (filter: MessageFilter): boolean =>
  Boolean(filter.body) || needsDetails(filter) || filter.awaitingReply !== undefined;
