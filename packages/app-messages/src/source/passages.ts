// The index holds passages: a few messages of one chat that belong together, so that an answer is
// found by the words of its question.
import type { Entity } from '@bite/host';
import { formatDay } from '@bite/kit/dates';
import type { Names } from '../names.ts';
import type { StoredChat } from '../store/chats.ts';
import type { Message } from '../store/messages.ts';
import { wordsOf } from '../wording.ts';

export interface Line {
  message: Message;
  mark: number;
  unread: boolean;
}

/** What opens a passage at one of its messages. */
export type Whereabouts = {
  chat: string;
  rows: number[];
  /** Where each of those messages begins in the body. */
  starts: number[];
};

const MOST_MESSAGES = 20;
const MOST_CHARACTERS = 2000;
const LONGEST_PAUSE_MS = 3 * 3_600_000;

/** The marks make the id change with the text, so that a hit on words that are gone is known to be stale. */
const passageId = (chat: number, first: number, last: number, marks: number): string =>
  [chat, first, last, marks].map((number) => number.toString(36)).join('-');

export function readPassageId(id: string): { chat: number; first: number; last: number; marks: number } {
  const [chat = 0, first = 0, last = 0, marks = 0] = id.split('-').map((digits) => Number.parseInt(digits, 36) || 0);
  return { chat, first, last, marks };
}

/** A passage also ends at local midnight, so that a search by day is exact. */
function cut(lines: readonly Line[]): Line[][] {
  const passages: Line[][] = [];
  let characters = 0;
  let previous = { time: Number.NEGATIVE_INFINITY, day: '' };
  for (const line of lines) {
    const { time, text } = line.message;
    const day = formatDay(time);
    const passage = passages.at(-1);
    const follows = day === previous.day && time - previous.time <= LONGEST_PAUSE_MS;
    if (passage && follows && passage.length < MOST_MESSAGES && characters < MOST_CHARACTERS) {
      passage.push(line);
      characters += text.length;
    } else {
      passages.push([line]);
      characters = text.length;
    }
    previous = { time, day };
  }
  return passages;
}

function toEntity(lines: readonly Line[], chat: StoredChat, stamp: string, names: Names): Entity | undefined {
  const extra: Whereabouts = { chat: chat.id, rows: [], starts: [] };
  const speakers = new Set<string>();
  let body = '';
  for (const { message } of lines) {
    const words = message.event ? '' : wordsOf(message);
    if (!words) continue;
    extra.rows.push(message.row);
    extra.starts.push(body.length);
    body += `${names.ofSender(message)}: ${words}\n`;
    if (message.sender) speakers.add(message.sender);
  }
  const [first, last] = [lines[0]?.message, lines.at(-1)?.message];
  if (!body || !first || !last) return undefined;
  return {
    id: passageId(
      chat.row,
      first.row,
      last.row,
      lines.reduce((sum, { mark }) => sum + mark, 0),
    ),
    stamp,
    containers: [chat.id],
    title: names.ofChat(chat),
    body: body.trimEnd(),
    people: [...new Set([...speakers, ...chat.members])].map((handle) => names.inFull(handle)),
    date: last.time,
    unread: lines.some(({ unread }) => unread),
    extra,
  };
}

/** The passages of one day of a chat, newest first. */
export const passagesOf = (lines: readonly Line[], chat: StoredChat, stamp: string, names: Names): Entity[] =>
  cut(lines)
    .flatMap((passage) => toEntity(passage, chat, stamp, names) ?? [])
    .reverse();
