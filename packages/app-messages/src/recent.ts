import { type ReadContext, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { formatTime } from '@bite/kit/dates';
import type { Chat } from './chat.ts';
import { Names } from './names.ts';
import { personMatcher, storedChats, visibleChats } from './places.ts';
import type { recentChatShape } from './shapes.ts';
import { type ChatDb, chatDbUnlessDenied, FULL_DISK_ACCESS_FIX, requireChatDb } from './store/chat-db.ts';
import { type Latest, latestOf, newestFirst, unreadOf } from './store/chats.ts';
import { readMessages } from './store/messages.ts';
import { gistOf, handlesIn, presentChat } from './wording.ts';

interface Request {
  person?: string;
  unread?: boolean;
  limit: number;
  cursor?: string;
}

interface Page {
  chats: z.input<typeof recentChatShape>[];
  truncated: boolean;
  next_cursor?: string;
  note?: string;
}

const storeCursor = z.object({ time: z.number(), chat: z.int() });
const scriptedCursor = z.object({ skip: z.int().min(0) });

async function having<C extends Chat>(
  chats: readonly C[],
  { person }: Request,
  context: ReadContext,
): Promise<readonly C[]> {
  if (person === undefined) return chats;
  const matches = await personMatcher(person, context);
  return chats.filter((chat) => chat.members.some(matches));
}

async function fromStore(db: ChatDb, request: Request, context: ReadContext): Promise<Page> {
  const chats = new Map(
    (await having(await storedChats(db, context), request, context)).map((chat) => [chat.row, chat]),
  );
  const unread = unreadOf(db);
  const after = request.cursor === undefined ? undefined : decodeCursor(request.cursor, storeCursor);
  const isWanted = (chat: number): boolean =>
    chats.has(chat) && (request.unread === undefined || request.unread === unread.has(chat));
  const matching: Latest[] = [];
  for (const latest of latestOf(db, isWanted)) {
    if (after && newestFirst(latest, after) <= 0) continue;
    if (matching.push(latest) > request.limit) break;
  }
  const page = matching.slice(0, request.limit);
  const messages = await readMessages(
    db,
    page.map(({ message }) => message),
  );
  const members = page.flatMap(({ chat }) => chats.get(chat)?.members ?? []);
  const names = await Names.lookUp([...members, ...handlesIn(messages)], context);
  const last = matching.length > page.length ? page.at(-1) : undefined;
  return {
    chats: page.flatMap((latest) => {
      const chat = chats.get(latest.chat);
      const message = messages.find(({ row }) => row === latest.message);
      if (!chat || !message) return [];
      return {
        ...presentChat(chat, names),
        ...(unread.has(chat.row) && { unread: unread.get(chat.row) }),
        last_message: {
          text: gistOf(message, names),
          from: names.ofSender(message),
          time: formatTime(message.time),
        },
      };
    }),
    truncated: last !== undefined,
    ...(last && { next_cursor: encodeCursor({ time: last.time, chat: last.chat }) }),
  };
}

async function fromScripting(request: Request, context: ReadContext): Promise<Page> {
  const { skip } = request.cursor === undefined ? { skip: 0 } : decodeCursor(request.cursor, scriptedCursor);
  const matching = await having(await visibleChats(context), request, context);
  const page = matching.slice(skip, skip + request.limit);
  const names = await Names.lookUp(
    page.flatMap((chat) => chat.members),
    context,
  );
  const truncated = matching.length > skip + page.length;
  return {
    chats: page.map((chat) => presentChat(chat, names)),
    truncated,
    ...(truncated && { next_cursor: encodeCursor({ skip: skip + page.length }) }),
    note: `In Messages' own order, without last messages or unread counts. ${FULL_DISK_ACCESS_FIX}`,
  };
}

export function recentChats(request: Request, context: ReadContext): Promise<Page> {
  // Scripting cannot tell what is unread, and an empty list would pass for "nothing is".
  const db = request.unread === undefined ? chatDbUnlessDenied(context.host) : requireChatDb(context.host);
  return db ? fromStore(db, request, context) : fromScripting(request, context);
}
