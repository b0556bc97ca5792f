import type { Flags, ReadContext } from '@bite/host';
import { storedChats } from '../places.ts';
import { requireChatDb } from '../store/chat-db.ts';
import { checkSpan } from '../store/days.ts';
import { readPassageId } from './passages.ts';

/** A passage stands while none of its messages has been deleted, edited or unsent. */
export async function verify(ids: readonly string[], context: ReadContext): Promise<Map<string, Flags>> {
  const db = requireChatDb(context.host);
  const chats = await storedChats(db, context);
  const standing = new Map<string, Flags>();
  for (const id of ids) {
    const { chat, first, last, marks } = readPassageId(id);
    const now = chats.some(({ row }) => row === chat) ? checkSpan(db, chat, first, last) : undefined;
    if (now?.marks === marks) standing.set(id, { unread: now.unread > 0 });
  }
  return standing;
}
