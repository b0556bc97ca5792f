// What the queries share. In all of them `m` is a message and `j` its row in chat_message_join.
import type { ChatDb } from './chat-db.ts';

const EPOCH_MS = Date.UTC(2001, 0, 1);
/** Dates count from 2001: in nanoseconds, or in seconds where an old system wrote them. */
const LEAST_NANOSECONDS = 10n ** 15n;
export const LAST_DATE = 2n ** 63n - 1n;

/** SQL for a stored date in milliseconds since 1970. Nanoseconds would not fit in a JavaScript number. */
export const millisecondsOf = (column: string): string =>
  `(${EPOCH_MS} + CASE WHEN ${column} < ${LEAST_NANOSECONDS} THEN ${column} * 1000 ELSE ifnull(${column}, 0) / 1000000 END)`;

/** The stored date at which that date's UTC day begins. */
export const startOfDay = (date: bigint): bigint =>
  date - (date % (date < LEAST_NANOSECONDS ? 86_400n : 86_400_000_000_000n));

/** The first date in nanoseconds that is not before that time. */
export function nanosecondsFrom(time: number): bigint {
  const date = BigInt(time - EPOCH_MS) * 1_000_000n;
  return date > LEAST_NANOSECONDS ? date : LEAST_NANOSECONDS;
}

/** Both ends are included. */
export interface DateRange {
  from: bigint;
  to: bigint;
}

/** The stored dates that fall in a span of time, in each unit, so that an index can find them. */
export function dateRanges(since: number | undefined, until: number | undefined): DateRange[] {
  if (since === undefined && until === undefined) return [{ from: -LAST_DATE, to: LAST_DATE }];
  const first = Math.max(since ?? 0, EPOCH_MS);
  const last = until ?? Number.MAX_SAFE_INTEGER;
  const end = nanosecondsFrom(last + 1) - 1n;
  return [
    { from: nanosecondsFrom(first), to: end < LAST_DATE ? end : LAST_DATE },
    { from: BigInt(Math.ceil((first - EPOCH_MS) / 1000)), to: BigInt(Math.floor((last - EPOCH_MS) / 1000)) },
  ].filter(({ from, to }) => from <= to);
}

/** SQL for a column of `m` that not every version of macOS has. */
export const optional = (db: ChatDb, column: string): string =>
  db.columnsOf('message').includes(column) ? `m.${column}` : 'NULL';

export const hasRecentlyDeleted = (db: ChatDb): boolean => db.columnsOf('chat_recoverable_message_join').length > 0;

/** Rows in Recently Deleted move to a join table of their own. One that is in both is not shown either. */
export const notDeleted = (db: ChatDb): string =>
  hasRecentlyDeleted(db)
    ? 'NOT EXISTS (SELECT 1 FROM chat_recoverable_message_join r WHERE r.chat_id = j.chat_id AND r.message_id = j.message_id)'
    : '1';

/** A row that stands by itself in a chat, which tapbacks, stickers and votes in a poll do not. */
export const shown = (db: ChatDb): string =>
  `ifnull(m.associated_message_type, 0) NOT BETWEEN 1000 AND 4000 AND ${notDeleted(db)}`;

/** `is_read` alone stays 0 on old messages that were read on another device. Needs the chat as `c`. */
export const UNREAD = `m.is_read = 0 AND m.is_from_me = 0 AND m.item_type = 0
  AND m.date > ifnull(c.last_read_message_timestamp, 0)`;

/** The values of a parameter that holds a JSON array. */
export const listed = (parameter: string): string => `(SELECT value FROM json_each(:${parameter}))`;
