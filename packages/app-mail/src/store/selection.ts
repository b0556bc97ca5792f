import type { Value } from '@bite/kit/apple-database';
import type { Position } from '../position.ts';
import type { MessageFilter } from '../reader.ts';
import type { StoredMailbox } from './accounts.ts';
import { distinct, isLabel, rowList, type View } from './view.ts';

/** Up to this many candidates are looked up and sorted. More are met soon enough on a walk from the newest. */
const FEW = 1000;
/** Such as `Re: Fwd:`, which Mail keeps apart from the subject. */
const PREFIXES = /^((?:[^\s:]{1,12}:\s*)+)(.*)$/s;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, n) => total + n, 0);

/** The messages that pass a filter, but for its `body`, as one query that picks its own way through the indexes. */
export class Selection {
  /** An upper bound on how many there are. */
  size: number;
  readonly #view: View;
  readonly #conditions: string[];
  readonly #values: Value[] = [];
  /** A query for the rows of few candidates. */
  #candidates: string | undefined;
  /** What narrows the walk, where there are many. */
  readonly #walk: string;

  constructor(view: View, filter: MessageFilter) {
    this.#view = view;
    const named = view.stored(filter.mailboxes);
    const stored = distinct(named);
    const [only] = stored;
    this.#conditions = [view.visible, view.scope(named)];
    this.#walk = only && stored.length === 1 ? `m.mailbox = ${only.source ?? only.row}` : 'm.deleted = 0';
    this.size = Number.POSITIVE_INFINITY;
    this.#offer(
      sum(stored.map(({ total }) => total)),
      `SELECT ROWID FROM messages WHERE mailbox IN (${rowList(stored)})
       UNION ALL SELECT message_id FROM labels WHERE mailbox_id IN (${rowList(stored.filter(isLabel))})`,
    );
    this.#addState(filter);
    this.#addTexts(filter);
    this.#addAttachments(filter);
    if (filter.awaitingReply !== undefined) this.#require(this.#awaitingReply(), filter.awaitingReply);
  }

  /** Newest first. With `once`, of the copies of a message only the one in the last row counts. */
  rows(options: { limit?: number; after?: Position; once: boolean; among?: readonly number[] }): number[] {
    const { limit = -1, after, once, among } = options;
    const values = [...this.#values];
    const bind = (value: Value): string => `?${values.push(value)}`;
    const from = this.#from(once, among && `SELECT value FROM json_each(${bind(JSON.stringify(among))})`);
    const later = after
      ? `AND (ifnull(m.date_received, 0), m.ROWID) < (${bind(after[0] / 1000)}, ${bind(after[1])})`
      : '';
    return this.#view.store.envelope.json(
      `SELECT json_group_array(row) FROM (SELECT m.ROWID AS row ${from} ${later}
       ORDER BY m.date_received DESC, m.ROWID DESC LIMIT +${bind(limit)})`,
      ...values,
    );
  }

  count(): number {
    return this.#view.store.envelope.value(`SELECT count(*) ${this.#from(true)}`, ...this.#values);
  }

  senders(): [address: string, name: string | null, count: number, unread: number, latest: number][] {
    // With max(), SQLite takes the bare columns from that row: the name that they used last.
    return this.#view.store.envelope.json(
      `SELECT json_group_array(json_array(address, comment, count, unread, latest)) FROM (
         SELECT a.address, a.comment, count(*) AS count, sum(NOT s.read) AS unread, ifnull(max(s.date_received), 0) AS latest
         FROM (SELECT m.sender, m.read, m.date_received ${this.#from(true)}) s CROSS JOIN addresses a ON a.ROWID = s.sender
         GROUP BY lower(a.address) ORDER BY count DESC, latest DESC)`,
      ...this.#values,
    );
  }

  #from(once: boolean, among?: string): string {
    const candidates = among ?? this.#candidates;
    const conditions = [...this.#conditions, ...(among ? [`+m.ROWID IN (${among})`] : [])].join(' AND ');
    // Inside, `m` is the copy, so that the same conditions apply to it.
    const isLastCopy = `NOT EXISTS (SELECT 1 FROM messages copy
      WHERE copy.global_message_id = m.global_message_id AND m.global_message_id > 0 AND +copy.ROWID > m.ROWID
        AND +copy.subject = m.subject AND EXISTS (SELECT 1 FROM messages m WHERE m.ROWID = copy.ROWID AND ${conditions}))`;
    const source = candidates ? `NOT INDEXED WHERE m.ROWID IN (${candidates})` : `WHERE ${this.#walk}`;
    return `FROM messages m ${source} AND ${conditions}${once ? ` AND ${isLastCopy}` : ''}`;
  }

  #bind(value: Value): string {
    return `?${this.#values.push(value)}`;
  }

  #require(condition: string, holds: boolean = true): void {
    this.#conditions.push(holds ? `(${condition})` : `(${condition}) IS NOT TRUE`);
  }

  #offer(size: number, candidates: string): void {
    if (size >= this.size) return;
    this.size = size;
    if (size <= FEW) this.#candidates = candidates;
  }

  /** Counts a query's rows only as far as they are few. */
  #probe(candidates: string, values: readonly Value[] = []): number {
    const count = this.#view.store.envelope.value<number>(
      `SELECT count(*) FROM (${candidates} LIMIT ${FEW + 1})`,
      ...values,
    );
    return count > FEW ? Number.POSITIVE_INFINITY : count;
  }

  /**
   * The condition that `column` is one of `ids`, tested against a byte for each id, which needs no
   * building. `lookUp` gives the query for those messages, from one for the ids.
   */
  #among(column: string, ids: readonly number[], lookUp?: (ids: string) => string): string {
    const marks = new Uint8Array(ids.reduce((most, id) => Math.max(most, id), 0) + 1);
    for (const id of ids) marks[id] = 1;
    if (lookUp && ids.length <= FEW) {
      const list = JSON.stringify(ids);
      const size = this.#probe(lookUp('SELECT value FROM json_each(?)'), [list]);
      if (size < this.size && size <= FEW)
        this.#offer(size, lookUp(`SELECT value FROM json_each(${this.#bind(list)})`));
    }
    return `substr(${this.#bind(marks)}, ${column} + 1, 1) = x'01'`;
  }

  #addState({ since, until, unread, flagged, newsletter }: MessageFilter): void {
    if (since !== undefined) this.#require(`m.date_received >= ${this.#bind(Math.ceil(since / 1000))}`);
    if (until !== undefined) this.#require(`m.date_received <= ${this.#bind(Math.floor(until / 1000))}`);
    if (unread !== undefined) this.#require('+m.read = 0', unread);
    if (flagged !== undefined) this.#require('+m.flagged != 0', flagged);
    if (newsletter !== undefined) this.#require('+m.list_id_hash != 0 OR +m.unsubscribe_type > 0', newsletter);
    if (unread) {
      const homes = this.#view.layout.mailboxes.filter((mailbox) => !isLabel(mailbox));
      this.#offer(sum(homes.map((home) => home.unread)), 'SELECT ROWID FROM messages WHERE read = 0 AND deleted = 0');
    }
    const withFlag = 'SELECT ROWID FROM messages WHERE flagged > 0';
    if (flagged) this.#offer(this.#probe(withFlag), withFlag);
  }

  #addTexts({ from, to, subject }: MessageFilter): void {
    const { subjects, addresses } = this.#view.store;
    const by = (column: string) => (ids: string) => `SELECT ROWID FROM messages WHERE ${column} IN (${ids})`;
    if (from?.length) this.#require(this.#among('m.sender', addresses.find(from), by('sender')));
    if (to) {
      const addressed = this.#among(
        'address',
        addresses.find([to]),
        (ids) => `SELECT message FROM recipients WHERE address IN (${ids})`,
      );
      this.#require(`EXISTS (SELECT 1 FROM recipients WHERE message = m.ROWID AND ${addressed})`);
    }
    if (!subject) return;
    const [, prefix, rest = ''] = PREFIXES.exec(subject) ?? [];
    const whole = this.#among('m.subject', subjects.find([subject]), prefix ? undefined : by('subject'));
    if (prefix === undefined) return this.#require(whole);
    const prefixed = `instr(lower(m.subject_prefix), ${this.#bind(prefix.trim().toLowerCase())})`;
    this.#require(`${whole} OR ${prefixed} AND ${this.#among('m.subject', subjects.find([rest]), by('subject'))}`);
  }

  #addAttachments({ hasAttachment, attachment }: MessageFilter): void {
    if (hasAttachment !== undefined) {
      this.#require('EXISTS (SELECT 1 FROM attachments WHERE message = m.ROWID)', hasAttachment);
    }
    if (!attachment) return;
    const [rows, names] = this.#view.store.envelope.json<[number[], string[]]>(
      'SELECT json_array(json_group_array(message), json_group_array(name)) FROM attachments WHERE name IS NOT NULL',
    );
    const matching = rows.filter((_, at) => attachment(names[at] as string));
    this.#require(this.#among('m.ROWID', matching, (ids) => ids));
  }

  /** An answer is a later message of the conversation, or one that refers to this one, and not the user's own. */
  #awaitingReply(): string {
    const { places, visible } = this.#view;
    const withRole = (role: string): StoredMailbox[] =>
      this.#view.stored(places.mailboxes.filter((one) => one.role === role));
    const own = this.#bind(JSON.stringify(places.accounts.flatMap(({ emails }) => emails)));
    const isDraft = this.#view.within(withRole('drafts'));
    const isMine = `(${this.#view.within(withRole('sent'))}
      OR ifnull(+m.sender, 0) IN (SELECT ROWID FROM addresses WHERE address IN (SELECT value FROM json_each(${own}))))`;
    const isAnswer = `EXISTS (SELECT 1 FROM messages m WHERE m.ROWID = later.ROWID AND ${visible} AND NOT ${isMine} AND NOT ${isDraft})`;
    return `${isMine} AND NOT ${isDraft}
      AND NOT EXISTS (SELECT 1 FROM messages later WHERE later.conversation_id = m.conversation_id
        AND m.conversation_id > 0 AND +later.date_received > m.date_received AND ${isAnswer})
      AND NOT EXISTS (SELECT 1 FROM message_references r CROSS JOIN messages later ON later.ROWID = r.message
        WHERE r.reference = m.message_id AND m.message_id != 0 AND ${isAnswer})`;
  }
}
