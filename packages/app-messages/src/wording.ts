import type { z } from '@bite/host';
import { shorten } from '@bite/kit/snippet';
import type { Chat } from './chat.ts';
import type { Names } from './names.ts';
import type { chatShape } from './shapes.ts';
import type { GroupEvent, Message } from './store/messages.ts';

export const presentChat = (chat: Chat, names: Names): z.input<typeof chatShape> => ({
  id: chat.id,
  name: names.ofChat(chat),
  participants: chat.members.map((member) => names.inFull(member)),
  ...(chat.address === undefined && { group: true }),
  ...(chat.service && { service: chat.service }),
});

export const handlesIn = (messages: readonly Message[]): (string | undefined)[] =>
  messages.flatMap(({ sender, event }) => [sender, event?.member]);

export function describeEvent({ kind, member, title }: GroupEvent, names: Names): string {
  const who = member ? names.of(member) : 'someone';
  return {
    added: `added ${who}`,
    removed: `removed ${who}`,
    renamed: title ? `named the group "${title}"` : "removed the group's name",
    left: 'left the group',
    photo_changed: "changed the group's photo",
    photo_removed: "removed the group's photo",
    location_sharing: 'changed location sharing',
    other: 'system event',
  }[kind];
}

/** All that can be searched in a message: its subject, its text and the names of its files. */
export const wordsOf = ({ subject, text, attachments }: Message): string =>
  [subject, text, ...attachments.map(({ name }) => `[${name}]`)].filter(Boolean).join(' ');

const MOST_GIST_CHARACTERS = 200;

/** A message in one short line, whatever kind it is. */
export function gistOf(message: Message, names: Names): string {
  if (message.event) return `[${describeEvent(message.event, names)}]`;
  const words = wordsOf(message) || (message.unsent ? '[unsent]' : '[no text]');
  return shorten(words, MOST_GIST_CHARACTERS);
}
