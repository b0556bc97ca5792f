import { setTimeout as pause } from 'node:timers/promises';
import { BiteError, nameKey, type ReadContext } from '@bite/host';
import { toChat } from '../chat.ts';
import type { ChatDb } from '../store/chat-db.ts';
import { type Message, readMessages } from '../store/messages.ts';
import { type OutboxRow, outboxAfter } from '../store/outbox.ts';
import type { Sending } from './plan.ts';

const POLL_MS = 100;
const PATIENCE_MS = 60_000;
const TIME_TO_ANSWER_MS = 2000;
/** A real message joins its chat a moment after it is written. */
const STRAY_GRACE_MS = 1500;

const squeeze = (text: string): string => text.normalize().replace(/[\s\ufffc]+/g, '');

function isIn(chatId: string, { chat_id: wanted, handle }: Sending['target']): boolean {
  const chat = toChat({ id: chatId, members: [] });
  if (handle !== undefined) return nameKey(chat.address ?? '') === nameKey(handle);
  return chatId === wanted || (chat.aliases ?? []).includes(wanted ?? '');
}

/** The messages that are this send's, and whether all of it is there. Messages gives a link a bubble of its own. */
function recognise(messages: readonly Message[], { text, files }: Sending): { rows: Set<number>; complete: boolean } {
  const rows = new Set<number>();
  let unseenText = squeeze(text ?? '');
  let unseenFiles = files.length;
  for (const message of messages) {
    const words = squeeze(message.text);
    const isText = words !== '' && unseenText.includes(words);
    // Not by name: Messages converts some pictures and videos.
    const isFile = message.attachments.length > 0 && unseenFiles > 0;
    if (isText) unseenText = unseenText.replace(words, '');
    if (isFile) unseenFiles -= message.attachments.length;
    if (isText || isFile) rows.add(message.row);
  }
  return { rows, complete: unseenText === '' && unseenFiles <= 0 };
}

const unknown = (reason: string): BiteError =>
  new BiteError('send_unconfirmed', `The outcome is unknown: ${reason}.`, { outcomeUnknown: true });

function failure(failed: OutboxRow, partly: boolean): BiteError {
  const rest = partly ? 'The rest of it may have left.' : 'Nothing left.';
  return new BiteError('send_failed', `The send failed: Messages marked it with error ${failed.error}. ${rest}`, {
    fix: 'Check the recipient and the connection. For a number that is not on iMessage, set service to SMS.',
    outcomeUnknown: partly,
  });
}

/** Scripting reports success whatever happens, so this waits for Messages to record the send after `lastRow`. */
export async function confirm(
  db: ChatDb,
  sending: Sending,
  lastRow: number,
  context: ReadContext,
): Promise<OutboxRow[]> {
  const deadline = Date.now() + Math.min(PATIENCE_MS, context.timeLeft() - TIME_TO_ANSWER_MS);
  let straySince: number | undefined;
  for (;;) {
    const outbox = outboxAfter(db, lastRow);
    const inChat = outbox.filter(({ chatId }) => chatId !== null && isIn(chatId, sending.target));
    const { rows, complete } = recognise(
      await readMessages(
        db,
        inChat.map(({ row }) => row),
      ),
      sending,
    );
    const ours = inChat.filter(({ row }) => rows.has(row));
    const failed = ours.find(({ error }) => error);
    if (failed) throw failure(failed, !complete || ours.some(({ error }) => !error));
    if (complete && ours.every(({ sent, delivered }) => sent || delivered)) return ours;

    straySince = !complete && outbox.some(({ chatId }) => chatId === null) ? (straySince ?? Date.now()) : undefined;
    if (straySince !== undefined && Date.now() - straySince > STRAY_GRACE_MS) {
      throw unknown('Messages accepted it, but wrote only a row that belongs to no chat');
    }
    if (Date.now() > deadline || context.signal.aborted) {
      throw unknown(complete ? 'Messages is still trying to send it' : 'Messages accepted it, but has no record of it');
    }
    await pause(POLL_MS);
  }
}
