// What ties one message to another: tapbacks and replies.
import type { ChatDb } from './chat-db.ts';
import { handlesOf } from './chats.ts';
import { listed, notDeleted, optional } from './sql.ts';

export interface Reaction {
  /** A tapback's name, or an emoji. */
  type: string;
  fromMe: boolean;
  sender?: string;
}

interface Row {
  target: number;
  part: number;
  code: number;
  emoji: string | null;
  fromMe: number;
  handle: number;
  row: number;
}

/** By the last digits of `associated_message_type`, which is 2000 and up to add one, and 3000 and up to remove it. */
const TAPBACKS = ['love', 'like', 'dislike', 'laugh', 'emphasize', 'question', 'emoji', 'sticker'];
const FIRST_REMOVAL = 3000;
const PLACED_STICKER = 1000;
const MOST_PARTS = 100;

/** A tapback names its message as `GUID`, `bp:GUID` or `p:PART/GUID`. Each form is looked up, since only a whole value is indexed. */
const selectReactions = (db: ChatDb): string => `
  WITH RECURSIVE parts(target, guid, part, last) AS (
    SELECT m.ROWID, m.guid, -2, min(${MOST_PARTS}, max(ifnull(${optional(db, 'part_count')}, 0) - 1,
      2 * (SELECT count(*) FROM message_attachment_join k WHERE k.message_id = m.ROWID)))
    FROM message m WHERE m.ROWID IN ${listed('rows')}
    UNION ALL SELECT target, guid, part + 1, last FROM parts WHERE part < last)
  SELECT target, max(part, 0) AS part, m.associated_message_type AS code, m.ROWID AS row,
    ${optional(db, 'associated_message_emoji')} AS emoji, m.is_from_me AS fromMe, m.handle_id AS handle
  FROM parts
    CROSS JOIN message m ON m.associated_message_guid =
      CASE part WHEN -2 THEN '' WHEN -1 THEN 'bp:' ELSE 'p:' || part || '/' END || parts.guid
    CROSS JOIN chat_message_join j ON j.message_id = m.ROWID
  WHERE m.associated_message_type BETWEEN ${PLACED_STICKER} AND 3999
    AND +j.chat_id IN ${listed('chats')} AND ${notDeleted(db)}
  ORDER BY m.date, m.ROWID`;

/** The reactions that stand now, by message. A person has one tapback on each part, and any number of stickers. */
export function readReactions(db: ChatDb, chats: readonly number[], rows: readonly number[]): Map<number, Reaction[]> {
  const handles = handlesOf(db);
  const standing = new Map<string, { target: number; reaction: Reaction }>();
  const found = db.all<Row>(selectReactions(db), { rows: JSON.stringify(rows), chats: JSON.stringify(chats) });
  for (const { target, part, code, emoji, fromMe, handle, row } of found) {
    const sender = fromMe ? undefined : handles.get(handle);
    const placed = code === PLACED_STICKER;
    const name = placed ? 'sticker' : (TAPBACKS[code % 1000] ?? 'other');
    const type = (name === 'emoji' && emoji) || name;
    const key = placed ? `${row}` : `${target} ${part} ${sender}`;
    if (code < FIRST_REMOVAL) standing.set(key, { target, reaction: { type, fromMe: fromMe === 1, sender } });
    else if (type === 'emoji' || standing.get(key)?.reaction.type === type) standing.delete(key);
  }
  const byMessage = new Map<number, Reaction[]>();
  for (const { target, reaction } of standing.values())
    byMessage.set(target, [...(byMessage.get(target) ?? []), reaction]);
  return byMessage;
}

/** The rows of those messages, by GUID, that are still in one of the chats. */
export function rowsByGuid(db: ChatDb, chats: readonly number[], guids: readonly string[]): Map<string, number> {
  if (guids.length === 0) return new Map();
  const found = db.all<{ guid: string; row: number }>(
    `SELECT m.guid, m.ROWID AS row FROM message m CROSS JOIN chat_message_join j ON j.message_id = m.ROWID
     WHERE m.guid IN ${listed('guids')} AND +j.chat_id IN ${listed('chats')} AND ${notDeleted(db)}`,
    { guids: JSON.stringify(guids), chats: JSON.stringify(chats) },
  );
  return new Map(found.map(({ guid, row }) => [guid, row]));
}
