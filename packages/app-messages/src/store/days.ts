// What the index needs to know of many messages without reading their text.
import { setImmediate as breathe } from 'node:timers/promises';
import type { ChatDb } from './chat-db.ts';
import { lastRow } from './outbox.ts';
import {
  type DateRange,
  hasRecentlyDeleted,
  LAST_DATE,
  millisecondsOf,
  nanosecondsFrom,
  optional,
  shown,
  startOfDay,
  UNREAD,
} from './sql.ts';

/** One chat's messages on one UTC day. */
export interface Day {
  chat: number;
  /** Since 1970. */
  day: number;
  /** JSON of a `Listed` for each message, in order. It differs whenever one of them does. */
  listing: string;
  /** JSON of the rows of the handles that wrote. */
  senders: string;
}

export type Listed = [row: number, mark: number, unread: 0 | 1];

/** A small number that changes when a message is edited, unsent or transcribed. */
const markOf = (db: ChatDb): string => `((m.ROWID * 7919
  + ifnull(${optional(db, 'date_edited')}, 0) % 999983 + ifnull(${optional(db, 'date_retracted')}, 0) % 999979
  + ifnull(length(m.attributedBody), 0) * 31 + ifnull(length(m.text), 0) * 127 + ifnull(m.cache_has_attachments, 0)
) % 1000003)`;

const JOINED = `message m CROSS JOIN chat_message_join j ON j.message_id = m.ROWID
  CROSS JOIN chat c ON c.ROWID = j.chat_id`;

/** Newest first. The range must begin and end with whole days. */
export const daysIn = (db: ChatDb, { from, to }: DateRange): Day[] =>
  db.all<Day>(
    `SELECT j.chat_id AS chat, CAST(${millisecondsOf('m.date')} / 86400000 AS INTEGER) AS day,
       '[' || group_concat(printf('[%d,%d,%d]', m.ROWID, ${markOf(db)}, ${UNREAD}) ORDER BY m.date, m.ROWID) || ']' AS listing,
       json_group_array(DISTINCT m.handle_id) AS senders
     FROM ${JOINED} WHERE m.date BETWEEN :from AND :to AND ${shown(db)}
     GROUP BY day, chat ORDER BY day DESC, chat DESC`,
    { from, to },
  );

/** All dates, newest first, as ranges of whole days with about that many messages in each. */
export function* slices(db: ChatDb, size: number): Generator<DateRange> {
  for (let to = LAST_DATE; ; ) {
    const oldest = db.value<string | undefined>(
      'SELECT CAST(CAST(date AS INTEGER) AS TEXT) FROM message WHERE date <= :to ORDER BY date DESC LIMIT 1 OFFSET :size',
      { to, size },
    );
    const from = oldest === undefined ? 0n : startOfDay(BigInt(oldest));
    yield { from: from > 0n ? from : -LAST_DATE, to };
    if (from <= 0n) return;
    to = from - 1n;
  }
}

/** The sum of the marks of a chat's messages from one row to another, and whether any of them is unread. */
export function checkSpan(
  db: ChatDb,
  chat: number,
  first: number,
  last: number,
): { marks: number; unread: number } | undefined {
  const position = (row: string): string =>
    `(SELECT message_date, message_id FROM chat_message_join WHERE chat_id = :chat AND message_id = :${row})`;
  return db.all<{ marks: number; unread: number }>(
    `SELECT total(${markOf(db)}) AS marks, total(${UNREAD}) AS unread
     FROM chat c CROSS JOIN chat_message_join j ON j.chat_id = c.ROWID CROSS JOIN message m ON m.ROWID = j.message_id
     WHERE c.ROWID = :chat AND (j.message_date, j.message_id) BETWEEN ${position('first')} AND ${position('last')}
       AND ${shown(db)}`,
    { chat, first, last },
  )[0];
}

/** Undefined for a store that is empty, or so old that it counts in seconds. */
export const newestTime = (db: ChatDb): number | undefined =>
  db.value(`SELECT ${millisecondsOf('date')} FROM message WHERE date >= :from ORDER BY date DESC LIMIT 1`, {
    from: nanosecondsFrom(0),
  });

const ROWS_AT_ONCE = 20_000;

/** Differs once a message dated before `boundary` is edited. Edits have no index, so this looks at every row. */
export async function marksBefore(db: ChatDb, boundary: bigint): Promise<number> {
  const sql = `SELECT total(${markOf(db)}) FROM message m WHERE m.ROWID BETWEEN ? AND ? AND +m.date < ?`;
  let marks = 0;
  for (let last = lastRow(db); last > 0; last -= ROWS_AT_ONCE) {
    marks += db.value<number>(sql, last - ROWS_AT_ONCE + 1, last, boundary);
    await breathe();
  }
  return marks;
}

/** Differs once a message dated before `boundary` has come, gone or been read, or one after `watchedRow` has changed chats. */
export function summaryBefore(db: ChatDb, boundary: bigint, watchedRow: number): string {
  const recoverable = hasRecentlyDeleted(db) ? 'SELECT total(message_id) FROM chat_recoverable_message_join' : '0';
  const sql = `SELECT json_array(
    (SELECT count(*) FROM chat_message_join) - (SELECT count(*) FROM ${JOINED} WHERE m.date >= :boundary),
    (${recoverable}),
    (SELECT total(m.ROWID) FROM ${JOINED} WHERE ${UNREAD} AND +m.date < :boundary),
    (SELECT total(j.chat_id) FROM ${JOINED} WHERE m.ROWID > :watchedRow AND +m.date < :boundary)
  )`;
  return db.value<string>(sql, { boundary, watchedRow });
}
