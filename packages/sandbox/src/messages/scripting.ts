import { readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { type Argument, appleEventError, type ScriptableApp, type ScriptClass } from '../app.ts';
import { LOSSY_GROUP, NOT_ON_IMESSAGE, UNSCRIPTABLE_CHAT } from './seed.ts';
import type { Chat, MessageStore, NewMessage } from './store.ts';

interface Account {
  /** A relay account cannot say its service. */
  service?: string;
}

interface Participant {
  handle: string;
  service: string;
}

const ACCOUNTS: readonly Account[] = [{}, { service: 'SMS' }, { service: 'iMessage' }];
const NOT_DELIVERED = 22;
const TRANSFER_FAILED = 25;

export function scriptableMessages(store: MessageStore, libraryDir: string): ScriptableApp {
  const readable = [join(libraryDir, 'Messages', 'Attachments', sep), join(dirname(libraryDir), 'Pictures', sep)];

  function chatFor(to: Argument): Chat {
    if (to.type === 'chat') return to.object<Chat>('chat');
    const { handle, service } = to.object<Participant>('participant');
    const existing = store.chats().find(({ guid }) => guid === `${service};-;${handle}`);
    return existing ?? store.addChat({ members: [handle], service });
  }

  /** Nothing here fails in the script: only chat.db tells what became of a send. */
  function send(item: Argument, chat: Chat): void {
    const time = Date.now();
    if (chat.guid.endsWith(LOSSY_GROUP)) {
      store.add(undefined, { time });
      return;
    }
    const path = item.type === 'file' ? item.file() : undefined;
    const canRead = path === undefined || readable.some((folder) => path.startsWith(folder));
    const content: Partial<NewMessage> =
      path === undefined
        ? { text: item.text() }
        : { files: [{ name: basename(path), bytes: canRead ? readFileSync(path) : undefined }] };
    const error = chat.guid === `iMessage;-;${NOT_ON_IMESSAGE}` ? NOT_DELIVERED : canRead ? 0 : TRANSFER_FAILED;
    store.add(chat, { time, ...content, columns: error ? { error, is_sent: 0, is_delivered: 0 } : {} });
  }

  const account: ScriptClass<Account> = {
    properties: {
      enabled: () => true,
      serviceType: {
        enumeration: true,
        get({ service }) {
          if (!service) throw appleEventError(-10000, 'AppleEvent handler failed.');
          return service;
        },
      },
    },
    elements: {
      participants: { class: 'participant', all: () => [], byName: ({ service }, handle) => ({ handle, service }) },
    },
  };
  const chat: ScriptClass<Chat> = {
    properties: { id: ({ guid }) => guid, name: ({ title }) => title },
    elements: {
      participants: {
        class: 'participant',
        all: (owner) => store.membersOf(owner).map((handle) => ({ handle, service: owner.service })),
      },
    },
  };
  const participant: ScriptClass<Participant> = { properties: { handle: ({ handle }) => handle } };

  return {
    classes: {
      application: {
        elements: {
          accounts: { class: 'account', all: () => ACCOUNTS },
          chats: { class: 'chat', all: () => store.chats().filter(({ guid }) => guid !== UNSCRIPTABLE_CHAT) },
        },
      },
      account,
      chat,
      participant,
    },
    commands: {
      send: { parameters: ['to'], run: (item, given) => store.transaction(() => send(item, chatFor(given('to')))) },
    },
  };
}
