import type { ReadContext } from '@bite/host';
import { encodeCursor } from '@bite/kit/cursor';
import { isSameMessage, type MessageRef } from '../message-id.ts';
import { type Position, positionIn, positionOf } from '../position.ts';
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
import type { Matches } from './body-search.ts';
import { addMessageIds } from './message-ids.ts';
import { Selection } from './selection.ts';
import { rowList, type StoredMessage, type View } from './view.ts';

/** Counting this many takes no longer than listing a page. */
const CHEAP_TO_COUNT = 500;

/** Answers from Mail's database and files. */
export class StoreReader implements MailReader {
  readonly route = 'store';
  readonly places: MailPlaces;
  readonly #view: View;
  readonly #context: ReadContext;

  constructor(view: View, context: ReadContext) {
    this.places = view.places;
    this.#view = view;
    this.#context = context;
  }

  /** Mail keeps the counts, from which messages with a hidden label are taken. */
  counts(mailboxes: readonly Mailbox[]): Map<string, MailboxCount> {
    const { hiddenLabels, store } = this.#view;
    const counts = new Map(mailboxes.map(({ id }) => [id, { unread: 0, total: 0 }]));
    for (const stored of this.#view.stored(mailboxes)) {
      const isAffected = hiddenLabels.some(({ accountId }) => accountId === stored.accountId);
      const [total, unread] = isAffected
        ? store.envelope.json<[number, number]>(
            `SELECT json_array(count(*), count(*) FILTER (WHERE m.read = 0)) FROM messages m
             WHERE m.ROWID IN (SELECT message_id FROM labels WHERE mailbox_id IN (${rowList(hiddenLabels)}))
               AND +m.deleted = 0 AND ${this.#view.within([stored])}`,
          )
        : [0, 0];
      const count = counts.get(stored.id) as Required<MailboxCount>;
      count.total += Math.max(0, stored.total - total);
      count.unread += Math.max(0, stored.unread - unread);
    }
    return counts;
  }

  async search(filter: MessageFilter, page: PageRequest): Promise<MessagePage> {
    const selection = new Selection(this.#view, filter);
    const after = positionIn(page.cursor);
    const { messages: found, stoppedAt, isPartial, ...facts } = await this.#match(selection, filter, page, after);
    const messages = addMessageIds(this.#view.store, found.slice(0, page.limit));
    const next = found.length > page.limit ? positionOf(messages.at(-1) as MessageRow) : stoppedAt;
    const truncated = next !== undefined || isPartial === true;
    const result: MessagePage = { messages, ...facts, truncated, nextCursor: next && encodeCursor(next) };
    if (page.count === false || filter.body) return result;
    if (!truncated && !after) return { ...result, count: messages.length };
    return page.count || selection.size <= CHEAP_TO_COUNT ? { ...result, count: selection.count() } : result;
  }

  select(filter: MessageFilter): MessageRow[] {
    return this.#view.messages(new Selection(this.#view, filter).rows({ once: false }), filter.mailboxes);
  }

  senders(filter: MessageFilter): SenderCount[] {
    return new Selection(this.#view, filter).senders().map(([address, name, count, unread, seconds]) => ({
      address,
      name: name || undefined,
      count,
      unread,
      latest: seconds * 1000,
    }));
  }

  find(refs: readonly MessageRef[], within?: readonly Mailbox[]): (MessageRow | undefined)[] {
    const found = new Map(
      this.#view
        .messages(
          refs.map(({ row }) => row),
          within,
        )
        .map((message) => [message.row, message]),
    );
    return refs.map((ref) => {
      const message = found.get(ref.row);
      return message && isSameMessage(ref, message.id) && (within?.includes(message.mailbox) ?? true)
        ? message
        : undefined;
    });
  }

  /** Takes the rows that this reader gave out. */
  async content(message: MessageRow): Promise<MessageContent> {
    return (await import('./content.ts')).readContent(this.#view.store, message as StoredMessage, this.#context);
  }

  /** Mail's own grouping, and besides it the messages that this one refers to or that refer to it. */
  thread(message: MessageRow): MessageRow[] {
    const rows = this.#view.store.envelope.json<number[]>(
      `SELECT json_group_array(row) FROM (
         SELECT iif(max(m.ROWID = ?1), ?1, max(m.ROWID)) AS row, min(m.date_received) AS received FROM messages m
         WHERE ${this.#view.visible} AND m.ROWID IN (
           SELECT ?1
           UNION SELECT other.ROWID FROM messages own, messages other
             WHERE own.ROWID = ?1 AND own.conversation_id > 0 AND other.conversation_id = own.conversation_id
           UNION SELECT r.message FROM messages own, message_references r
             WHERE own.ROWID = ?1 AND own.message_id != 0 AND r.reference = own.message_id
           UNION SELECT other.ROWID FROM message_references r, messages other
             WHERE r.message = ?1 AND r.reference != 0 AND other.message_id = r.reference)
         GROUP BY iif(m.global_message_id > 0, m.global_message_id, -m.ROWID), m.subject ORDER BY received, row)`,
      message.row,
    );
    return this.#view.messages(rows);
  }

  async #match(selection: Selection, filter: MessageFilter, page: PageRequest, after?: Position): Promise<Matches> {
    const { body } = filter;
    if (!body) {
      const rows = selection.rows({ after, once: true, limit: page.limit + 1 });
      return { messages: this.#view.messages(rows, filter.mailboxes), source: 'store' };
    }
    const { scanFiles, searchIndex } = await import('./body-search.ts');
    const request = { view: this.#view, selection, filter: { ...filter, body }, after, limit: page.limit };
    const indexed = page.forceLive ? undefined : await searchIndex(request, this.#context);
    return indexed ?? scanFiles(request, page.maxScan);
  }
}
