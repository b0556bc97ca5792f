import { BiteError, type Plan, type ReadContext } from '@bite/host';
import { type OutgoingFile, outgoingFile } from '@bite/kit/attachment-rule';
import { Names } from '../names.ts';
import { findRecipient } from './recipient.ts';

interface Request {
  to: string;
  text?: string;
  attachments: string[];
  service?: string;
}

export interface Sending {
  /** The chat to send to if scripting knows it, the handle to send to otherwise, or both. */
  target: { chat_id?: string; handle?: string; service: string };
  /** Who was in the chat when the send was approved. */
  members: readonly string[];
  text?: string;
  files: OutgoingFile[];
}

export async function planSend(request: Request, context: ReadContext): Promise<Plan<Sending, { to: string }>> {
  const text = request.text?.trim() ? request.text : undefined;
  const files = request.attachments.map((path) => outgoingFile(path, context));
  if (text === undefined && files.length === 0)
    throw new BiteError('invalid_params', 'Give text, attachments or both.');

  const { chat, exists } = await findRecipient(request.to, context);
  if (chat.members.length === 0) {
    throw new BiteError('conflict', 'Messages does not say who is in that group, so nothing can be sent to it.');
  }
  if (request.service && chat.address === undefined) {
    throw new BiteError('invalid_params', "A group's service cannot be chosen. Leave service out.");
  }
  // Scripts reach RCS through the SMS account.
  const service = request.service ?? (chat.service === 'SMS' || chat.service === 'RCS' ? 'SMS' : 'iMessage');
  const target = { chat_id: exists && !request.service ? chat.id : undefined, handle: chat.address, service };

  const names = await Names.lookUp(chat.members, context);
  const name = names.ofChat(chat);
  const paths = files.map((file) => file.path);
  const what = [text && 'a text', files.length > 0 && (files.length === 1 ? 'a file' : `${files.length} files`)];
  const preview = {
    to: chat.address ?? chat.id,
    name,
    participants: chat.members.map((member) => names.inFull(member)),
    service,
    ...(!exists && { new_chat: true }),
    ...(text && { text }),
    ...(paths.length > 0 && { attachments: paths }),
  };
  return {
    data: { target, members: chat.members, text, files },
    summary: `Send ${what.filter(Boolean).join(' and ')} to ${name}`,
    preview,
    places: [{ kind: 'chat', id: chat.id, name, aliases: [chat.name, ...(chat.aliases ?? [])] }],
    outgoing: { recipients: chat.members, text: text ?? '', files: paths },
  };
}
