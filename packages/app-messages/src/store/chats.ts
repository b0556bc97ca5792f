import { type Chat, plainHandle, toChat } from '../chat.ts';
import type { ChatDb } from './chat-db.ts';
import { millisecondsOf, shown, UNREAD } from './sql.ts';

export interface StoredChat extends Chat {
  row: number;
}

/** The newest message of a chat. */
export interface Latest {
  chat: number;
  message: number;
  time: number;
}

function readHandles(db: ChatDb): ReadonlyMap<number, string> {
  const rows = db.all<{ row: number; id: string }>('SELECT ROWID AS row, id FROM handle');
  return new Map(rows.map(({ row, id }) => [row, plainHandle(id)]));
}

function readChats(db: ChatDb): readonly StoredChat[] {
  const rows = db.all<{ row: number; id: string; title: string | null; service: string | null; members: string }>(`
    SELECT c.ROWID AS row, c.guid AS id, c.display_name AS title, c.service_name AS service,
      (SELECT json_group_array(h.id) FROM chat_handle_join k JOIN handle h ON h.ROWID = k.handle_id
       WHERE k.chat_id = c.ROWID) AS members
    FROM chat c`);
  return rows.map((row) => ({ ...toChat({ ...row, members: JSON.parse(row.members) as string[] }), row: row.row }));
}

function readLatest(db: ChatDb): readonly Latest[] {
  return db.all<Latest>(`
    SELECT c.ROWID AS chat, newest.ROWID AS message, ${millisecondsOf('newest.date')} AS time
    FROM chat c JOIN message newest ON newest.ROWID = (
      SELECT j.message_id FROM chat_message_join j CROSS JOIN message m ON m.ROWID = j.message_id
      WHERE j.chat_id = c.ROWID AND ${shown(db)} ORDER BY j.message_date DESC, j.message_id DESC LIMIT 1)
    ORDER BY time DESC, chat DESC`);
}

function readUnread(db: ChatDb): ReadonlyMap<number, number> {
  const rows = db.all<{ chat: number; count: number }>(`
    SELECT j.chat_id AS chat, count(*) AS count
    FROM message m CROSS JOIN chat_message_join j ON j.message_id = m.ROWID CROSS JOIN chat c ON c.ROWID = j.chat_id
    WHERE ${UNREAD} AND ${shown(db)} GROUP BY j.chat_id`);
  return new Map(rows.map(({ chat, count }) => [chat, count]));
}

/** Each number or address, by its row. */
export const handlesOf = (db: ChatDb): ReadonlyMap<number, string> => db.remember(readHandles);
export const chatsOf = (db: ChatDb): readonly StoredChat[] => db.remember(readChats);
/** Newest first. A chat with no messages has no entry. */
export const latestOf = (db: ChatDb): readonly Latest[] => db.remember(readLatest);
/** By the chat's row. */
export const unreadOf = (db: ChatDb): ReadonlyMap<number, number> => db.remember(readUnread);

/** Of one person's chats, the one with the newest message. */
export function mostActive<C extends Chat>(db: ChatDb, chats: readonly [C, ...C[]]): C {
  if (chats.length === 1) return chats[0];
  const rows = new Map(chatsOf(db).map(({ id, row }) => [id, row]));
  const byRow = new Map(chats.map((chat) => [rows.get(chat.id), chat]));
  return byRow.get(latestOf(db).find(({ chat }) => byRow.has(chat))?.chat) ?? chats[0];
}
