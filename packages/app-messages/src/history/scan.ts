import { setImmediate as breathe } from 'node:timers/promises';
import type { ReadContext } from '@bite/host';
import { fold } from '@bite/kit/fold';
import type { ChatDb } from '../store/chat-db.ts';
import { type Message, readMessages } from '../store/messages.ts';
import { type Direction, type Position, type Timeline, walk } from '../store/timeline.ts';
import { wordsOf } from '../wording.ts';

export interface Scan {
  /** Nearest first. */
  messages: Message[];
  /** Where to go on from, if there may be more. */
  resume?: Position;
  outOfTime?: boolean;
}

export interface ScanRequest extends Timeline {
  text?: string;
  direction: Direction;
  start: Position;
  limit: number;
}

/** A page ends early once it holds this much text. */
const PAGE_CHARACTERS = 40_000;
const SEARCH_BATCH = 500;
const TIME_TO_ANSWER_MS = 3000;

/** The next messages in one direction that pass the filters. */
export async function scan(db: ChatDb, request: ScanRequest, context: ReadContext): Promise<Scan> {
  const wanted = request.text === undefined ? undefined : fold(request.text);
  const batchSize = wanted === undefined ? request.limit + 1 : SEARCH_BATCH;
  const messages: Message[] = [];
  let characters = 0;
  let passed = request.start;
  for (;;) {
    const positions = walk(db, request, request.direction, passed, batchSize);
    const read = await readMessages(
      db,
      positions.map(({ row }) => row),
    );
    const byRow = new Map(read.map((message) => [message.row, message]));
    for (const position of positions) {
      const message = byRow.get(position.row);
      if (message && (wanted === undefined || fold(wordsOf(message)).includes(wanted))) {
        characters += message.text.length;
        const full = messages.length === request.limit || (messages.length > 0 && characters > PAGE_CHARACTERS);
        if (full) return { messages, resume: passed };
        messages.push(message);
      }
      passed = position;
    }
    if (positions.length < batchSize) return { messages };
    if (context.timeLeft() < TIME_TO_ANSWER_MS) return { messages, resume: passed, outOfTime: true };
    await breathe();
    context.signal.throwIfAborted();
  }
}
