import { dispatcher, type Elements, errorNumber, type FilePath, ifPresent, ScriptError } from '@bite/kit/osa/dispatch';

interface Participant {
  handle(): string | null;
}

interface Chat {
  id(): string;
  name(): string | null;
  participants: Elements<Participant>;
}

interface Account {
  enabled(): boolean;
  serviceType(): string;
  participants: Elements<Participant>;
}

interface Messages {
  accounts: Elements<Account>;
  chats: Elements<Chat>;
  send(item: string | FilePath, options: { to: Chat | Participant }): void;
}

interface Send {
  chat_id?: string;
  handle?: string;
  service: string;
  item: { kind: 'text' | 'file'; value: string };
}

const HANDLER_FAILED = -10000;
const CANNOT_CONVERT = -1700;
const ATTEMPTS = 3;

const app = (): Messages => Application<Messages>('com.apple.MobileSMS');

/** A text that arrives between two columns reorders the chats, which would give one chat another's members. */
function chats(): unknown {
  const all = app().chats;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [ids, titles, members] = [all.id(), all.name(), all.participants.handle()];
    if (all.id().join('\n') !== ids.join('\n')) continue;
    return {
      chats: ids.map((id, at) => ({ id, title: titles[at] ?? null, members: (members[at] ?? []).filter(Boolean) })),
    };
  }
  throw new ScriptError('conflict', 'The chats kept changing while Messages listed them. Try again.');
}

/** `whose` cannot compare a service type, and some accounts cannot say theirs. */
function serves(account: Account, service: string): boolean {
  try {
    return account.serviceType() === service && account.enabled();
  } catch (thrown) {
    if (errorNumber(thrown) === HANDLER_FAILED || errorNumber(thrown) === CANNOT_CONVERT) return false;
    throw thrown;
  }
}

function recipient(messages: Messages, { chat_id: chatId, handle, service }: Send): Chat | Participant {
  const chat = chatId === undefined ? undefined : messages.chats.byId(chatId);
  if (chat && ifPresent(() => chat.id()) !== undefined) return chat;
  if (handle === undefined) {
    throw new ScriptError(
      'not_found',
      'Messages does not offer that group to scripts. Open it in Messages, then try again.',
    );
  }
  const account = messages.accounts().find((candidate) => serves(candidate, service));
  if (!account) throw new ScriptError('app_unavailable', `Messages has no ${service} account that is turned on.`);
  return account.participants.byName(handle);
}

function send(params: Send): void {
  const messages = app();
  const { kind, value } = params.item;
  messages.send(kind === 'file' ? Path(value) : value, { to: recipient(messages, params) });
}

export const dispatch = dispatcher({ chats, send });
