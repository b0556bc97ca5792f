import type { ChatDb } from './chat-db.ts';

/** A row that the user's side wrote, with how far it has got. */
export interface OutboxRow {
  row: number;
  /** Null while it belongs to no chat. */
  chatId: string | null;
  error: number;
  sent: number;
  delivered: number;
}

export const lastRow = (db: ChatDb): number => db.value('SELECT ifnull(max(ROWID), 0) FROM message');

export const outboxAfter = (db: ChatDb, row: number): OutboxRow[] =>
  db.all<OutboxRow>(
    `SELECT m.ROWID AS row, c.guid AS chatId, m.error, m.is_sent AS sent, m.is_delivered AS delivered
     FROM message m LEFT JOIN chat_message_join j ON j.message_id = m.ROWID LEFT JOIN chat c ON c.ROWID = j.chat_id
     WHERE m.ROWID > :row AND +m.is_from_me = 1 AND NOT ifnull(m.associated_message_type, 0) AND NOT m.item_type
     ORDER BY m.ROWID`,
    { row },
  );
