import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { z } from '@bite/host';
import { formatTime } from '@bite/kit/dates';
import { clip } from '@bite/kit/snippet';
import type { Names } from '../names.ts';
import type { messageShape } from '../shapes.ts';
import type { Attachment, Message } from '../store/messages.ts';
import type { Reaction } from '../store/threads.ts';
import { describeEvent } from '../wording.ts';

export interface Surroundings {
  names: Names;
  reactions: ReadonlyMap<number, readonly Reaction[]>;
  /** The rows of the messages that were replied to, by GUID. */
  originals: ReadonlyMap<string, number>;
  libraryDir: string;
}

const MOST_TEXT_CHARACTERS = 100_000;
const LINK_PREVIEW = 'com.apple.messages.URLBalloonProvider';
/** The Library of the Mac that wrote the path, which for a copy is not this one's. */
const LIBRARY = /^(?:~|\/Users\/[^/]+)\/Library\//;

/** A file that is only in iCloud has no path. */
function presentAttachment({ path, ...facts }: Attachment, libraryDir: string): Attachment {
  if (!path || !LIBRARY.test(path)) return facts;
  const local = join(libraryDir, path.replace(LIBRARY, ''));
  return local.startsWith(join(libraryDir, 'Messages', sep)) && existsSync(local) ? { ...facts, path: local } : facts;
}

export function presentMessage(message: Message, around: Surroundings): z.input<typeof messageShape> {
  const { names } = around;
  const { text, event, app, attachments, replyTo } = message;
  const shown: z.input<typeof messageShape> = {
    id: String(message.row),
    time: formatTime(message.time),
    from: names.ofSender(message),
    from_me: message.fromMe,
  };
  if (event) return { ...shown, event: event.kind, text: describeEvent(event, names) };

  if (text) shown.text = text;
  if (text.length > MOST_TEXT_CHARACTERS) {
    shown.text = clip(text, MOST_TEXT_CHARACTERS);
    shown.text_truncated = true;
  }
  if (message.subject) shown.subject = message.subject;
  if (app && app !== LINK_PREVIEW) shown.app = app.split(':').at(-1);
  const original = replyTo && around.originals.get(replyTo);
  if (original) shown.reply_to = String(original);
  if (attachments.length > 0) shown.attachments = attachments.map((file) => presentAttachment(file, around.libraryDir));
  const reactions = around.reactions.get(message.row);
  if (reactions)
    shown.reactions = reactions.map((reaction) => ({ type: reaction.type, from: names.ofSender(reaction) }));
  if (message.unsent) shown[message.unsent === 'all' ? 'unsent' : 'partly_unsent'] = true;
  for (const flag of ['transcribed', 'edited', 'scheduled', 'failed', 'damaged'] as const) {
    if (message[flag]) shown[flag] = true;
  }
  return shown;
}
