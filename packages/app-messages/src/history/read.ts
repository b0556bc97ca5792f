import { BiteError, type ReadContext, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { timeSpan } from '@bite/kit/time-span';
import { Names } from '../names.ts';
import { findChats, storedChats } from '../places.ts';
import type { chatShape, messageShape } from '../shapes.ts';
import { type ChatDb, requireChatDb } from '../store/chat-db.ts';
import { mostActive } from '../store/chats.ts';
import { readReactions, rowsByGuid } from '../store/threads.ts';
import { type Direction, NEWEST, type Position, positionOf } from '../store/timeline.ts';
import { handlesIn, presentChat } from '../wording.ts';
import { presentMessage } from './present.ts';
import { type Scan, type ScanRequest, scan } from './scan.ts';

interface Request {
  chat_id: string;
  around?: string;
  text?: string;
  since?: string;
  until?: string;
  limit: number;
  cursor?: string;
}

interface History {
  chat: z.input<typeof chatShape>;
  messages: z.input<typeof messageShape>[];
  source: 'chat.db';
  truncated: boolean;
  next_cursor?: string;
  newer_cursor?: string;
  note?: string;
}

type Selection = Omit<ScanRequest, 'direction' | 'start'>;

const storedDate = z.string().transform(BigInt).pipe(z.int64());
const cursorShape = z.tuple([z.enum(['older', 'newer']), storedDate, z.int()]);
const cursorFor = (direction: Direction, { date, row }: Position): string => encodeCursor([direction, `${date}`, row]);

async function scanPage(
  db: ChatDb,
  selection: Selection,
  { cursor, around }: Request,
  context: ReadContext,
): Promise<Partial<Record<Direction, Scan>>> {
  if (cursor !== undefined) {
    const [direction, date, row] = decodeCursor(cursor, cursorShape);
    return { [direction]: await scan(db, { ...selection, direction, start: { date, row } }, context) };
  }
  if (around === undefined)
    return { older: await scan(db, { ...selection, direction: 'older', start: NEWEST }, context) };

  const centre = /^\d{1,15}$/.test(around) ? positionOf(db, selection.chats, Number(around)) : undefined;
  if (!centre) throw new BiteError('not_found', `This chat has no message with the id "${around}".`);
  const after = Math.floor(selection.limit / 2);
  const newer = await scan(db, { ...selection, direction: 'newer', start: centre, limit: after }, context);
  const justAfter = { date: centre.date, row: centre.row + 1 };
  const limit = selection.limit - newer.messages.length;
  return { newer, older: await scan(db, { ...selection, direction: 'older', start: justAfter, limit }, context) };
}

export async function readHistory(request: Request, context: ReadContext): Promise<History> {
  const span = timeSpan(request);
  const db = requireChatDb(context.host);
  const found = await findChats(await storedChats(db, context), request.chat_id, context);
  const chats = found.map(({ row }) => row);
  const selection = { chats, ...span, text: request.text, limit: request.limit };
  const { older, newer } = await scanPage(db, selection, request, context);

  const messages = [...(older?.messages.toReversed() ?? []), ...(newer?.messages ?? [])];
  const reactions = readReactions(
    db,
    chats,
    messages.map(({ row }) => row),
  );
  const originals = rowsByGuid(
    db,
    chats,
    messages.flatMap(({ replyTo }) => replyTo ?? []),
  );
  const members = [...new Set(found.flatMap((chat) => chat.members))];
  const reactors = [...reactions.values()].flat().map(({ sender }) => sender);
  const names = await Names.lookUp([...members, ...handlesIn(messages), ...reactors], context);
  const surroundings = { names, reactions, originals, libraryDir: context.host.libraryDir };
  const current = mostActive(db, found);
  return {
    chat: { ...presentChat(current, names), participants: members.map((member) => names.inFull(member)) },
    messages: messages.map((message) => presentMessage(message, surroundings)),
    source: 'chat.db',
    truncated: Boolean(older?.resume ?? newer?.resume),
    ...(older?.resume && { next_cursor: cursorFor('older', older.resume) }),
    ...(newer?.resume && { newer_cursor: cursorFor('newer', newer.resume) }),
    ...((older?.outOfTime || newer?.outOfTime) && {
      note: 'Time ran out before the whole chat was read. Go on with the cursor, or use search.',
    }),
  };
}
