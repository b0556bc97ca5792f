import { BiteError, type WriteContext } from '@bite/host';
import { checkUnchanged } from '@bite/kit/attachment-rule';
import { sendItem } from '../methods.ts';
import { chatsById, visibleChats } from '../places.ts';
import { chatDbUnlessDenied } from '../store/chat-db.ts';
import { lastRow } from '../store/outbox.ts';
import { confirm } from './confirm.ts';
import type { Sending } from './plan.ts';
import { stage, unstage } from './stage.ts';

interface Sent {
  sent?: true;
  status: 'delivered' | 'sent' | 'unconfirmed';
  to: string;
  chat_id?: string;
  message_ids?: string[];
  note?: string;
}

/** Someone who joined while the person was being asked has not been approved. */
async function checkMembers(chatId: string, approved: readonly string[], context: WriteContext): Promise<void> {
  const [chat] = chatsById(await visibleChats(context), chatId);
  if (chat?.members.every((member) => approved.includes(member))) return;
  throw new BiteError('conflict', 'The group changed while the message was being prepared. Nothing was sent.');
}

/** Once anything is with Messages, no later error may pass for "nothing was sent". */
function afterHandOver(thrown: unknown, said: string): BiteError {
  const { code, message, fix } = BiteError.from(thrown);
  return new BiteError(code, `${message} ${said}`, { fix, outcomeUnknown: true, cause: thrown });
}

/** Messages takes a text and each file as sends of their own. */
async function handOver({ target, text, files }: Sending, diskAccess: boolean, context: WriteContext): Promise<void> {
  const copies = files.map((file) => stage(file, context.host.libraryDir, diskAccess));
  const items = [
    ...(text === undefined ? [] : [{ kind: 'text' as const, value: text }]),
    ...copies.map((value) => ({ kind: 'file' as const, value })),
  ];
  for (const [done, item] of items.entries()) {
    try {
      await context.call(sendItem, { ...target, item });
    } catch (thrown) {
      const unsent = items.slice(BiteError.from(thrown).outcomeUnknown ? done + 1 : done);
      for (const { kind, value } of unsent) if (kind === 'file') unstage(value);
      throw done === 0
        ? thrown
        : afterHandOver(thrown, `${done} of its ${items.length} parts had already been handed over.`);
    }
  }
}

export async function commitSend(sending: Sending, context: WriteContext): Promise<Sent> {
  const { handle, chat_id: chatId } = sending.target;
  const to = handle ?? chatId ?? '';
  if (handle === undefined) await checkMembers(to, sending.members, context);
  for (const file of sending.files) checkUnchanged(file, context);
  const db = chatDbUnlessDenied(context.host);
  const before = db ? lastRow(db) : 0;
  await handOver(sending, db !== undefined, context);
  if (!db) {
    const note = 'Handed to Messages. Without Full Disk Access the outcome is unknown: do not send it again unchecked.';
    return { status: 'unconfirmed', to, chat_id: chatId, note };
  }
  const rows = await confirm(db, sending, before, context).catch((thrown: unknown) => {
    const isVerdict = BiteError.from(thrown).code.startsWith('send_');
    throw isVerdict ? thrown : afterHandOver(thrown, 'The message had already been handed over.');
  });
  return {
    sent: true,
    status: rows.every(({ delivered }) => delivered) ? 'delivered' : 'sent',
    to,
    chat_id: rows[0]?.chatId ?? chatId,
    message_ids: rows.map(({ row }) => String(row)),
  };
}
