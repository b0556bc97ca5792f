import type { ChatDb } from './chat-db.ts';
import { dateRanges, LAST_DATE, listed, shown } from './sql.ts';

/** Where a message stands in its chat. Dates can be equal, so the row breaks the tie. */
export interface Position {
  date: bigint;
  row: number;
}

export type Direction = 'older' | 'newer';

/** Some chats, read as one, within a span of time. */
export interface Timeline {
  chats: readonly number[];
  since?: number;
  until?: number;
}

type Row = { date: string; row: number };
const POSITIONS = `SELECT CAST(j.message_date AS TEXT) AS date, j.message_id AS row
  FROM chat_message_join j CROSS JOIN message m ON m.ROWID = j.message_id`;
const toPosition = ({ date, row }: Row): Position => ({ date: BigInt(date), row });

export const NEWEST: Position = { date: LAST_DATE, row: Number.MAX_SAFE_INTEGER };

/** The next positions beyond `start`, nearest first. */
export function walk(db: ChatDb, timeline: Timeline, direction: Direction, start: Position, limit: number): Position[] {
  const older = direction === 'older';
  const [beyond, order] = older ? ['<', 'DESC'] : ['>', 'ASC'];
  const sql = `${POSITIONS}
    WHERE j.chat_id = :chat AND j.message_date BETWEEN :from AND :to
      AND (j.message_date <> :date OR j.message_id ${beyond} :row) AND ${shown(db)}
    ORDER BY j.message_date ${order}, j.message_id ${order} LIMIT :limit`;
  const ranges = dateRanges(timeline.since, timeline.until).map(({ from, to }) =>
    older ? { from, to: to < start.date ? to : start.date } : { from: from > start.date ? from : start.date, to },
  );
  const rows = timeline.chats.flatMap((chat) =>
    ranges.flatMap((range) => db.all<Row>(sql, { chat, ...range, date: start.date, row: start.row, limit })),
  );
  // A message can be joined to both of a person's chats.
  return [...new Map(rows.map((row) => [row.row, toPosition(row)])).values()]
    .sort((a, b) => (older ? -1 : 1) * (Number(a.date - b.date) || a.row - b.row))
    .slice(0, limit);
}

export function positionOf(db: ChatDb, chats: readonly number[], row: number): Position | undefined {
  const sql = `${POSITIONS} WHERE j.message_id = :row AND j.chat_id IN ${listed('chats')} AND ${shown(db)}`;
  return db.all<Row>(sql, { row, chats: JSON.stringify(chats) }).map(toPosition)[0];
}
