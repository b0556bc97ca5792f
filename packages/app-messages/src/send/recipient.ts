import { answersTo, BiteError, type ReadContext } from '@bite/host';
import { bareHandle, peopleCalled } from '@bite/kit/people';
import { type Chat, toChat } from '../chat.ts';
import { handleMatcher, isEmail } from '../handles.ts';
import { allChats, chatsById, chatsWith, noSuchChat } from '../places.ts';
import { chatDbUnlessDenied } from '../store/chat-db.ts';
import { mostActive } from '../store/chats.ts';

export interface Recipient {
  chat: Chat;
  /** False where the send will begin the chat. */
  exists: boolean;
}

const MOST_CANDIDATES = 10;

/** Anyone in a group can rename it, and contacts share names, so a name only ever leads to suggestions. */
async function refuseName(name: string, chats: readonly Chat[], context: ReadContext): Promise<never> {
  const groups = chats.filter((chat) => answersTo(chat, name)).map((chat) => `the chat "${chat.name}" (${chat.id})`);
  const people = (await peopleCalled(name, context)).map((person) => `${person.name} (${person.handles.join(', ')})`);
  const candidates = [...groups, ...people].slice(0, MOST_CANDIDATES);
  const hint = candidates.length > 0 ? ` It could mean ${candidates.join('; ')}.` : '';
  throw new BiteError('invalid_params', `"${name}" is not one chat id, phone number or email address.${hint}`, {
    fix: 'Send to one of those, exactly. messages_chats_recent gives the ids of groups.',
  });
}

/** The handle of someone new, in the form that Messages stores. */
async function newHandle(handle: string, chats: readonly Chat[], context: ReadContext): Promise<string> {
  if (isEmail(handle)) return handle.toLowerCase();
  const { internationalNumber, phoneKey } = await import('@bite/kit/phone');
  if (phoneKey(handle) === undefined) return refuseName(handle, chats, context);
  const number = internationalNumber(handle);
  if (number) return number;
  throw new BiteError('invalid_params', `"${handle}" matches no chat, and is not a whole number with a country code.`, {
    fix: 'Write it as in +1 415 555 0123.',
  });
}

/** Of one handle's chats, the one that was used last or, where that cannot be seen, the one on iMessage. */
function preferred(chats: [Chat, ...Chat[]], context: ReadContext): Chat {
  const db = chatDbUnlessDenied(context.host);
  return db ? mostActive(db, chats) : (chats.find((chat) => chat.service === 'iMessage') ?? chats[0]);
}

/** Exactly whom `to` names. Nothing is sent to a near match. */
export async function findRecipient(to: string, context: ReadContext): Promise<Recipient> {
  const all = await allChats(context);
  const chats = await context.visible(all);
  const isId = /^[^;]*;[-+];/.test(to);
  const handle = bareHandle(to);
  const [first, ...others] = isId ? chatsById(chats, to) : await chatsWith(chats, handle);
  if (first) return { chat: preferred([first, ...others], context), exists: true };
  if (isId) throw noSuchChat(to);

  const address = await newHandle(handle, chats, context);
  // It would land in a hidden chat, and the journal would then tell of that chat.
  const matches = await handleMatcher([address]);
  if (all.some((chat) => chat.address && matches(chat.address) && context.host.isHidden(chat))) throw noSuchChat(to);
  return { chat: toChat({ id: `iMessage;-;${address}`, members: [address] }), exists: false };
}
