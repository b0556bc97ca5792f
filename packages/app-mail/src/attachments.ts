import { BiteError, type ReadContext, type z } from '@bite/host';
import type { attachmentInput } from './inputs.ts';
import { findMessage, openMail } from './open-mail.ts';
import type { Attachment, MessageRow } from './reader.ts';

export interface FoundAttachment extends Pick<Attachment, 'name' | 'type' | 'charset'> {
  message: MessageRow;
  bytes: Buffer;
}

/** The attachment that a call names, whole. */
export async function findAttachment(
  input: z.output<typeof attachmentInput>,
  context: ReadContext,
): Promise<FoundAttachment> {
  const reader = await openMail(context);
  const message = await findMessage(reader, input);
  const { attachments } = await reader.content(message);
  const attachment = attachments[input.index];
  if (!attachment) {
    const has = attachments.length === 0 ? 'no attachments' : `attachments 0 to ${attachments.length - 1} only`;
    throw new BiteError('not_found', `Message ${message.id} has ${has}.`);
  }
  const bytes = await attachment.read();
  if (bytes) return { message, name: attachment.name, type: attachment.type, charset: attachment.charset, bytes };
  throw new BiteError('not_downloaded', `Mail has not downloaded attachment ${input.index} of message ${message.id}.`, {
    fix: 'Open the message in Mail, which downloads it, and try again.',
  });
}
