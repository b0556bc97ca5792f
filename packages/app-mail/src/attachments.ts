import { BiteError, type ReadContext, type z } from '@bite/host';
import { fold } from '@bite/kit/fold';
import type { attachmentInput } from './inputs.ts';
import { findMessage, openMail } from './open-mail.ts';
import type { Attachment, MessageRow } from './reader.ts';

export interface FoundAttachment extends Pick<Attachment, 'name' | 'type' | 'charset'> {
  message: MessageRow;
  index: number;
  bytes: Buffer;
}

type Request = z.output<typeof attachmentInput>;

/** A listing has its names from Mail's database, in another order than the message's, so only a name is safe there. */
function choose(attachments: readonly Attachment[], { name, index }: Request, id: string): [number, Attachment] {
  const all = [...attachments.entries()];
  const named = all.filter(([, attachment]) => name === undefined || fold(attachment.name) === fold(name));
  const [chosen, ...others] = named.filter(([at]) => index === undefined || at === index);
  if (chosen && (name === undefined || others.length === 0)) return chosen;
  if (all.length === 0) throw new BiteError('not_found', `Message ${id} has no attachments.`);
  const fix = 'mail_message_get lists the attachments; pass the index of one.';
  if (chosen) {
    throw new BiteError('ambiguous', `Attachments ${named.map(([at]) => at).join(', ')} have that name.`, { fix });
  }
  throw new BiteError('not_found', `Message ${id} has attachments 0 to ${all.length - 1} only, and none fits.`, {
    fix,
  });
}

/** The attachment that a call names, whole. */
export async function findAttachment(input: Request, context: ReadContext): Promise<FoundAttachment> {
  const reader = await openMail(context);
  const message = await findMessage(reader, input);
  const { attachments } = await reader.content(message);
  const [index, attachment] = choose(attachments, input, message.id);
  const { name, type, charset } = attachment;
  const bytes = await attachment.read();
  if (bytes) return { message, index, name, type, charset, bytes };
  throw new BiteError('not_downloaded', `Mail has not downloaded attachment ${index} of message ${message.id}.`, {
    fix: 'Open the message in Mail, which downloads it, and try again.',
  });
}
