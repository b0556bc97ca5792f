import type { ReadContext } from '@bite/host';
import mime from 'mime';
import { messageNotFound } from '../message-id.ts';
import { openMessages } from '../methods.ts';
import { parseMessage } from '../mime/message.ts';
import type { Attachment, MessageContent, MessageRow } from '../reader.ts';
import { boxOf } from './boxes.ts';
import type { Details } from './live.ts';

/** A larger message is not downloaded whole until one of its attachments is wanted. */
const READ_WHOLE_BYTES = 1_000_000;
const MOST_BYTES = 100_000_000;
/** Mail answers no one else while it reads a message, so one script reads only a few. */
export const OPENED_AT_ONCE = 12;

/** Mail hands over a source with one character for each byte. */
const bytesOf = (source: string): Buffer => Buffer.from(source, /[\u0100-\uffff]/.test(source) ? 'utf8' : 'latin1');

/** By row. A message that has gone is left out. */
export async function openAll(
  context: ReadContext,
  messages: readonly MessageRow[],
  mostBytes: number = READ_WHOLE_BYTES,
): Promise<Map<number, MessageContent>> {
  const contents = new Map<number, MessageContent>();
  for (const mailbox of new Set(messages.map((message) => message.mailbox))) {
    const theirs = messages.filter((message) => message.mailbox === mailbox);
    const opened = await context.call(openMessages, {
      box: boxOf(mailbox),
      rows: theirs.map(({ row }) => row),
      mostBytes,
    });
    for (const { row, source, text, files = [] } of opened) {
      const download = async (name: string, n: number): Promise<Buffer | undefined> => {
        if (mostBytes === MOST_BYTES) return undefined;
        const whole = await openAll(
          context,
          theirs.filter((message) => message.row === row),
          MOST_BYTES,
        );
        const nth = files.slice(0, n).filter((other) => other === name).length;
        return whole
          .get(row)
          ?.attachments.filter((attachment) => attachment.name === name)
          [nth]?.read();
      };
      const attachments = files.map(
        (name, n): Attachment => ({
          name,
          type: mime.getType(name) ?? 'application/octet-stream',
          read: () => download(name, n),
        }),
      );
      const content = parseMessage(bytesOf(source));
      contents.set(row, text === undefined ? content : { ...content, text, attachments, bodyMissing: undefined });
    }
  }
  return contents;
}

/** Asks Mail for a message. The store route calls this too, for a message that has no file on disk. */
export async function scriptedContent(context: ReadContext, message: MessageRow): Promise<MessageContent> {
  const content = (await openAll(context, [message])).get(message.row);
  if (!content) throw messageNotFound(message.id);
  return content;
}

export const detailsOf = ({ references, attachments, unsubscribe }: MessageContent): Details => ({
  references,
  attachmentNames: attachments.map(({ name }) => name),
  isNewsletter: unsubscribe !== undefined,
});
