import { BiteError, type ReadContext } from '@bite/host';
import { parseMessage } from '../mime/message.ts';
import type { MessageContent } from '../reader.ts';
import { readEmlx } from './emlx.ts';
import { findDetachedFile, findMessageFile } from './files.ts';
import type { Store } from './store.ts';
import type { StoredMessage } from './view.ts';

/** Failures after which the caller has no time left, or no wish, for a lesser answer. */
const FINAL = new Set(['cancelled', 'timeout', 'too_large']);

/** What the database alone knows of a message, with the preview that Mail keeps of some. */
function outline(store: Store, message: StoredMessage, bodyMissing: string): MessageContent {
  const preview = store.envelope.value<string | undefined>(
    'SELECT s.summary FROM messages m JOIN summaries s ON s.ROWID = m.summary WHERE m.ROWID = ?',
    message.row,
  );
  const { subject, from, to, copied, messageId, attachmentNames = [] } = message;
  const attachments = attachmentNames.map((name) => ({
    name,
    type: 'application/octet-stream',
    read: () => undefined,
  }));
  const unknown = { bcc: [], replyTo: [], deliveredTo: [], references: [] };
  return { subject, from, to, cc: copied, messageId, ...unknown, text: preview ?? '', bodyMissing, attachments };
}

function fromFile(path: string, { row, subject }: StoredMessage): MessageContent {
  const { message, isWhole } = readEmlx(path);
  const content = parseMessage(message, { subject, detached: (part) => findDetachedFile(path, row, part) });
  if (isWhole) return content;
  // The last attachment may be the part that was cut, and half a file must not pass for the whole.
  const attachments = content.attachments.map(({ name, type }) => ({ name, type, read: () => undefined }));
  return { ...content, attachments, bodyMissing: 'The file of this message is cut short.' };
}

/** From the message's file. Where that is absent, as is usual on Exchange, or damaged, Mail is asked. */
export async function readContent(store: Store, message: StoredMessage, context: ReadContext): Promise<MessageContent> {
  const path = findMessageFile(store.folders.of(message.home), message.row);
  let problem = 'Mail keeps no copy of this message on disk.';
  try {
    if (path !== undefined) return fromFile(path, message);
  } catch (error) {
    if (FINAL.has(BiteError.from(error).code)) throw error;
    problem = 'The file of this message cannot be read.';
  }
  if (context.host.mode === 'library') return outline(store, message, problem);
  try {
    return await (await import('../scripted/content.ts')).scriptedContent(context, message);
  } catch (thrown) {
    const { code, message: reason, fix = '' } = BiteError.from(thrown);
    if (FINAL.has(code)) throw thrown;
    return outline(store, message, `${problem} ${reason} ${fix}`.trim());
  }
}
