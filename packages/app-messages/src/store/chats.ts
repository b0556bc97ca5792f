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

interface Directory {
  json: string;
  handles: ReadonlyMap<number, string>;
  chats: readonly StoredChat[];
}

type Tables = [
  handles: [row: number, id: string][],
  members: [chat: number, handle: number][],
  chats: [row: number, id: string, title: string | null, service: string | null][],
];

/** Most commits leave the chats as they were, and comparing them as one text is much cheaper than building them. */
function readDirectory(db: ChatDb, previous: Directory | undefined): Directory {
  const json = db.value<string>(`SELECT json_array(
      (SELECT json_group_array(json_array(ROWID, id)) FROM handle),
      (SELECT json_group_array(json_array(chat_id, handle_id)) FROM chat_handle_join),
      (SELECT json_group_array(json_array(ROWID, guid, display_name, service_name)) FROM chat))`);
  if (json === previous?.json) return previous;
  const [handleRows, memberRows, chatRows] = JSON.parse(json) as Tables;
  const handles = new Map(handleRows.map(([row, id]) => [row, plainHandle(id)]));
  const membersOf = new Map(chatRows.map(([row]) => [row, [] as string[]]));
  for (const [chat, row] of memberRows) {
    const handle = handles.get(row);
    if (handle) membersOf.get(chat)?.push(handle);
  }
  const chats = chatRows.map(([row, id, title, service]) =>
    Object.assign(toChat({ id, title, service, members: membersOf.get(row) ?? [] }), { row }),
  );
  return { json, handles, chats };
}

/** For each chat, a time that none of its messages is later than, latest first. It comes from an index alone. */
function readBounds(db: ChatDb): readonly [chat: number, time: number][] {
  const bounds = db.json<[number, number][]>(`
    WITH newest AS MATERIALIZED (
      SELECT c.ROWID AS chat, (SELECT max(message_date) FROM chat_message_join WHERE chat_id = c.ROWID) AS date FROM chat c)
    SELECT json_group_array(json_array(chat, iif(date, ${millisecondsOf('date')}, ${Number.MAX_SAFE_INTEGER})))
    FROM newest WHERE date IS NOT NULL`);
  return bounds.sort((a, b) => b[1] - a[1]);
}

function latestReader(db: ChatDb): (chat: number) => Latest[] {
  const sql = `SELECT j.chat_id AS chat, m.ROWID AS message, ${millisecondsOf('m.date')} AS time
    FROM chat_message_join j CROSS JOIN message m ON m.ROWID = j.message_id
    WHERE j.chat_id = ? AND ${shown(db)} ORDER BY j.message_date DESC, j.message_id DESC LIMIT 1`;
  return (chat) => db.all<Latest>(sql, chat);
}

export const newestFirst = (a: Omit<Latest, 'message'>, b: Omit<Latest, 'message'>): number =>
  b.time - a.time || b.chat - a.chat;

/** The newest message of each wanted chat that has any, newest first. A chat is read only when its turn may have come. */
export function* latestOf(db: ChatDb, isWanted: (chat: number) => boolean): Generator<Latest> {
  const latestIn = latestReader(db);
  let waiting: Latest[] = [];
  for (const [chat, bound] of db.remember(readBounds)) {
    if (!isWanted(chat)) continue;
    yield* waiting.filter(({ time }) => time > bound);
    waiting = [...waiting.filter(({ time }) => time <= bound), ...latestIn(chat)].sort(newestFirst);
  }
  yield* waiting;
}

function readUnread(db: ChatDb): ReadonlyMap<number, number> {
  const rows = db.all<{ chat: number; count: number }>(`
    SELECT j.chat_id AS chat, count(*) AS count
    FROM message m CROSS JOIN chat_message_join j ON j.message_id = m.ROWID CROSS JOIN chat c ON c.ROWID = j.chat_id
    WHERE ${UNREAD} AND ${shown(db)} GROUP BY j.chat_id`);
  return new Map(rows.map(({ chat, count }) => [chat, count]));
}

/** Each number or address, by its row. */
export const handlesOf = (db: ChatDb): ReadonlyMap<number, string> => db.remember(readDirectory).handles;
export const chatsOf = (db: ChatDb): readonly StoredChat[] => db.remember(readDirectory).chats;
/** By the chat's row. */
export const unreadOf = (db: ChatDb): ReadonlyMap<number, number> => db.remember(readUnread);

/** Of one person's chats, the one with the newest message. */
export function mostActive<C extends Chat>(db: ChatDb, chats: readonly [C, ...C[]]): C {
  if (chats.length === 1) return chats[0];
  const rows = new Map(chatsOf(db).map(({ id, row }) => [id, row]));
  const byRow = new Map(chats.map((chat) => [rows.get(chat.id), chat]));
  const [latest] = latestOf(db, (chat) => byRow.has(chat));
  return byRow.get(latest?.chat) ?? chats[0];
}
