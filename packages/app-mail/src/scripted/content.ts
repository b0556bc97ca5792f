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
/** What fits in one reply from the helper. */
const MOST_BYTES = 50_000_000;
/** Mail answers no one else while it reads a message, so one script reads only a few. */
export const OPENED_AT_ONCE = 12;

/** Mail hands over a source with one character for each byte. */
const bytesOf = (source: string): Buffer => Buffer.from(source, /[\u0100-\uffff]/.test(source) ? 'utf8' : 'latin1');

/** A message that came without its source has only the names of its attachments. */
function unfetched(names: readonly string[], download: () => Promise<readonly Attachment[]>): Attachment[] {
  return names.map((name, position) => ({
    name,
    type: mime.getType(name) ?? 'application/octet-stream',
    isOnDemand: true,
    async read() {
      const namesakes = (await download()).filter((attachment) => attachment.name === name);
      return namesakes[names.slice(0, position).filter((other) => other === name).length]?.read();
    },
  }));
}

/** By row. A message that has gone is left out. */
export async function openAll(
  context: ReadContext,
  messages: readonly MessageRow[],
  mostBytes: number = READ_WHOLE_BYTES,
): Promise<Map<number, MessageContent>> {
  const contents = new Map<number, MessageContent>();
  for (const mailbox of new Set(messages.map((message) => message.mailbox))) {
    const theirs = messages.filter((message) => message.mailbox === mailbox);
    const rows = theirs.map(({ row }) => row);
    const opened = await context.call(openMessages, { box: boxOf(mailbox), rows, mostBytes });
    for (const message of theirs) {
      const { source, text, files = [] } = opened.find(({ row }) => row === message.row) ?? {};
      if (source === undefined) continue;
      const attachments = unfetched(files, async () =>
        mostBytes < MOST_BYTES ? downloadAttachments(context, message) : [],
      );
      const content = parseMessage(bytesOf(source), { subject: message.subject });
      contents.set(
        message.row,
        text === undefined ? content : { ...content, text, attachments, bodyMissing: undefined },
      );
    }
  }
  return contents;
}

/** Asks Mail for a message. The store route calls this too, for a message that has no file on disk. */
export async function scriptedContent(
  context: ReadContext,
  message: MessageRow,
  mostBytes?: number,
): Promise<MessageContent> {
  const content = (await openAll(context, [message], mostBytes)).get(message.row);
  if (!content) throw messageNotFound(message.id);
  return content;
}

/** Mail fetches from the server whatever is not on disk. */
export const downloadAttachments = async (context: ReadContext, message: MessageRow): Promise<readonly Attachment[]> =>
  (await scriptedContent(context, message, MOST_BYTES)).attachments;

export const detailsOf = ({ references, attachments, unsubscribe }: MessageContent): Details => ({
  references,
  attachmentNames: attachments.map(({ name }) => name),
  isNewsletter: unsubscribe !== undefined,
});
