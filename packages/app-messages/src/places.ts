import { answersTo, BiteError, findPlace, type ReadContext } from '@bite/host';
import { ambiguousPerson, bareHandle, hasName, isHandle, peopleCalled } from '@bite/kit/people';
import { type Chat, toChat } from './chat.ts';
import { handleMatcher } from './handles.ts';
import { listChats } from './methods.ts';
import { type ChatDb, chatDbUnlessDenied } from './store/chat-db.ts';
import { chatsOf, type StoredChat } from './store/chats.ts';

export const noSuchChat = (wanted: string): BiteError =>
  new BiteError('not_found', `No chat matches "${wanted}".`, {
    fix: 'Take an id from messages_chats_recent, or give a phone number or an email address.',
  });

const isWith = (chat: Chat, matches: (handle: string) => boolean): boolean =>
  chat.address !== undefined && matches(chat.address);

/** Matching thousands of chats against `hide` costs more than a read, so each list keeps its last outcome. */
const outcomes = { named: new WeakMap<object, Outcome>(), visible: new WeakMap<object, Outcome>() };
type Outcome = { key: string; chats: readonly Chat[] };

async function kept<C extends Chat>(
  step: keyof typeof outcomes,
  chats: readonly C[],
  facts: unknown,
  work: () => Promise<readonly C[]>,
): Promise<readonly C[]> {
  const key = JSON.stringify(facts);
  const last = outcomes[step].get(chats);
  if (last?.key === key) return last.chats as readonly C[];
  const result = await work();
  outcomes[step].set(chats, { key, chats: result });
  return result;
}

/** Lets a person's chats answer to a hidden name that is their number in another format, or their name in Contacts. */
async function withHiddenNames<C extends Chat>(chats: readonly C[], context: ReadContext): Promise<readonly C[]> {
  const hidden = await Promise.all(
    context.host.config.hide.chats.map(async (name) => {
      const people = name.includes(';') ? [] : await peopleCalled(name, context);
      return { name, handles: people.filter((person) => hasName(person, name)).flatMap(({ handles }) => handles) };
    }),
  );
  return kept('named', chats, hidden, async () => {
    let named = chats;
    for (const { name, handles } of hidden) {
      const matches = await handleMatcher([name, ...handles]);
      named = named.map((chat) =>
        isWith(chat, matches) ? { ...chat, aliases: [...(chat.aliases ?? []), name] } : chat,
      );
    }
    return named;
  });
}

const unhidden = <C extends Chat>(chats: readonly C[], context: ReadContext): Promise<readonly C[]> =>
  kept('visible', chats, context.host.config.hide, () => context.visible(chats));

/** Hidden ones too. Without Full Disk Access they come from scripting. */
export async function allChats(context: ReadContext): Promise<readonly Chat[]> {
  const db = chatDbUnlessDenied(context.host);
  return withHiddenNames(db ? chatsOf(db) : (await context.call(listChats, {})).chats.map(toChat), context);
}

export const visibleChats = async (context: ReadContext): Promise<readonly Chat[]> =>
  unhidden(await allChats(context), context);

export const storedChats = async (db: ChatDb, context: ReadContext): Promise<readonly StoredChat[]> =>
  unhidden(await withHiddenNames(chatsOf(db), context), context);

/** The chats with just that number or address. */
export async function chatsWith<C extends Chat>(chats: readonly C[], handle: string): Promise<C[]> {
  const exact = chats.filter((chat) => chat.address === handle);
  if (exact.length > 0) return exact;
  const matches = await handleMatcher([handle]);
  const found = chats.filter((chat) => isWith(chat, matches));
  const addresses = new Set(found.map((chat) => chat.address?.toLowerCase()));
  if (addresses.size <= 1) return found;
  throw new BiteError('ambiguous', `"${handle}" could be ${[...addresses].join(' or ')}.`, {
    fix: 'Give the number with its country code.',
  });
}

/** The chat with that id, or else those that have it as another service or version of macOS writes it. */
export function chatsById<C extends Chat>(chats: readonly C[], id: string): C[] {
  const exact = chats.find((chat) => chat.id === id);
  return exact ? [exact] : chats.filter((chat) => id.includes(';') && chat.aliases?.includes(id));
}

/** Tells whether a handle belongs to the person who has that number, address or name. */
export async function personMatcher(person: string, context: ReadContext): Promise<(handle: string) => boolean> {
  const wanted = bareHandle(person);
  const people = await peopleCalled(wanted, context);
  if (!isHandle(wanted) && people.length !== 1) {
    throw people.length > 1 ? ambiguousPerson(person, people) : noSuchChat(person);
  }
  // A number that a household shares does not make their other numbers one person's.
  return handleMatcher([wanted, ...(people.length === 1 ? people.flatMap(({ handles }) => handles) : [])]);
}

/** What a reader means by an id, a number, an address, a group's name or a contact's name. */
export async function findChats<C extends Chat>(
  chats: readonly C[],
  wanted: string,
  context: ReadContext,
): Promise<[C, ...C[]]> {
  let found = chatsById(chats, wanted);
  if (found.length === 0) found = await chatsWith(chats, bareHandle(wanted));
  if (found.length === 0 && chats.some((chat) => answersTo(chat, wanted))) return [findPlace(chats, 'chat', wanted)];
  if (found.length === 0 && !wanted.includes(';')) {
    const matches = await personMatcher(wanted, context);
    found = chats.filter((chat) => isWith(chat, matches));
  }
  const [first, ...others] = found;
  if (!first) throw noSuchChat(wanted);
  return [first, ...others];
}
