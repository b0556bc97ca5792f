import { me } from '../../cast.ts';
import {
  type Arguments,
  appleEventError,
  type Elements,
  type Property,
  type ScriptableApp,
  type ScriptClass,
} from '../../app.ts';
import { ACCOUNTS, type MailAccount, ON_MY_MAC } from '../accounts.ts';
import type { Address } from '../letter.ts';
import type { FLAG_BITS, StoredMailbox } from '../store.ts';
import type { Outgoing } from './composer.ts';
import { hasFlag, type Message } from './messages.ts';
import type { SimulatedMail } from './mail.ts';

/** A folder that only holds mailboxes, as `[Gmail]` does, is in no list. The unified Drafts stands for several. */
interface Mailbox {
  path: string;
  parts: StoredMailbox[];
}

export const storedMailbox = (mailbox: Mailbox): StoredMailbox => mailbox.parts[0] as StoredMailbox;

const RECIPIENT_KINDS = ['to', 'cc', 'bcc'] as const;

function recipientElements<Owner>(
  define: (kind: (typeof RECIPIENT_KINDS)[number], type: number) => Omit<Elements<Owner>, 'class'>,
): Record<string, Elements<Owner>> {
  return Object.fromEntries(
    RECIPIENT_KINDS.map((kind, type) => [`${kind}Recipients`, { class: `${kind}Recipient`, ...define(kind, type) }]),
  );
}

const recipient: ScriptClass<Address> = { properties: { address: (item) => item.address, name: (item) => item.name } };

const optionalText = (given: Arguments, name: string): string | undefined =>
  given(name).type === 'absent' ? undefined : given(name).text();

function mailboxElements<Owner>(
  { messages: { store } }: SimulatedMail,
  accountOf: (owner: Owner) => MailAccount,
): Elements<Owner> {
  const all = (owner: Owner): Mailbox[] =>
    store.mailboxes(accountOf(owner)).map((stored) => ({ path: stored.path, parts: [stored] }));
  return {
    class: 'mailbox',
    all,
    // Only a whole path will do, in Mail's own Unicode form, and not even that for Gmail's own mailboxes.
    byName: (owner, name) => all(owner).find(({ path }) => path === name && !path.startsWith('[')),
    add(owner, given) {
      const names = given('name').text().split('/');
      for (const depth of names.keys()) store.addMailbox(accountOf(owner), names.slice(0, depth + 1).join('/'));
      return { path: names.join('/'), parts: [] };
    },
  };
}

function accountClass(mail: SimulatedMail): ScriptClass<MailAccount> {
  return {
    properties: {
      id: (account) => account.id,
      name: (account) => account.name,
      enabled: () => true,
      fullName: () => me.name,
      emailAddresses: (account) => account.addresses,
    },
    elements: { mailboxes: mailboxElements<MailAccount>(mail, (account) => account) },
  };
}

function mailboxClass({ messages, quirks }: SimulatedMail): ScriptClass<Mailbox> {
  const { store } = messages;
  const sql = 'SELECT unread_count AS unread FROM mailboxes WHERE ROWID = ?';
  return {
    properties: {
      // Some accounts name a nested mailbox by its whole path.
      name: ({ path, parts }) => (parts[0]?.account.scheme === 'ews' ? path : path.split('/').at(-1)),
      unreadCount: (mailbox) => store.all<{ unread: number }>(sql, storedMailbox(mailbox).id)[0]?.unread,
      container: {
        class: 'mailbox',
        get: ({ path }) => (path.includes('/') ? { path: path.replace(/\/[^/]*$/, ''), parts: [] } : undefined),
      },
    },
    elements: {
      messages: {
        class: 'message',
        all({ parts }) {
          const all = parts.flatMap((part) => messages.all(part));
          if (all.length === 0 && quirks.has('fails-to-list-nothing'))
            throw appleEventError(-1728, "Can't get object.");
          return all;
        },
        // It fails under a label, and succeeds in mailboxes that do not hold the message.
        byId: ({ parts }, id) =>
          parts.map((part) => part.source === null && messages.byId(part, Number(id))).find(Boolean) || undefined,
      },
    },
  };
}

function messageClass(mail: SimulatedMail): ScriptClass<Message> {
  const { messages } = mail;
  const status = (flag: keyof typeof FLAG_BITS): Property<Message> => ({
    get: (message) => hasFlag(message, flag),
    set: (message, value) => mail.mark([message], flag, value.boolean()),
  });
  return {
    current: (message) => messages.byId(message.through, message.id),
    properties: {
      id: (message) => message.id,
      messageId: (message) => message.messageId,
      subject: (message) => message.subject,
      sender: (message) => message.sender,
      dateReceived: (message) => new Date(message.received * 1000),
      messageSize: (message) => message.size,
      source: (message) => messages.source(message),
      allHeaders: (message) => messages.served(message).headers,
      content: (message) => messages.served(message).content,
      readStatus: status('read'),
      flaggedStatus: status('flagged'),
      junkMailStatus: status('junk'),
    },
    elements: {
      ...recipientElements<Message>((_, type) => ({ all: (message) => messages.recipients(message, type) })),
      mailAttachments: { class: 'mailAttachment', all: (message) => messages.files(message) },
    },
  };
}

function outgoingClass({ composer }: SimulatedMail): ScriptClass<Outgoing> {
  const text = (field: 'sender' | 'subject' | 'html'): Property<Outgoing> => ({
    set: ({ id }, value) => composer.change(id, (outgoing) => (outgoing[field] = value.text())),
  });
  const attachments: Elements<Outgoing> = {
    class: 'attachment',
    all: () => [],
    add({ id }, given) {
      composer.change(id, (outgoing) => (outgoing.attaching = given('fileName').file()));
      return {};
    },
  };
  return {
    current: ({ id }) => composer.open.get(String(id)),
    properties: {
      id: ({ id }) => id,
      visible: () => false,
      sender: text('sender'),
      subject: text('subject'),
      htmlContent: text('html'),
      content: {
        get: () => '',
        set() {
          throw appleEventError(-10000, 'AppleEvent handler failed.');
        },
        elements: { attachments },
      },
    },
    elements: recipientElements<Outgoing>((kind) => ({
      all: (outgoing) => outgoing[kind],
      add({ id }, given) {
        const address = { address: given('address').text(), name: optionalText(given, 'name') };
        composer.change(id, (outgoing) => outgoing[kind].push(address));
        return address;
      },
    })),
  };
}

export function classesOf(mail: SimulatedMail): ScriptableApp['classes'] {
  const { composer, messages } = mail;
  const accounts = Object.values(ACCOUNTS);
  const drafts = (): Mailbox => ({
    path: 'All Drafts',
    parts: accounts.map((account) => messages.store.mailbox(account, 'drafts')),
  });
  return {
    application: {
      properties: { draftsMailbox: { class: 'mailbox', get: drafts } },
      elements: {
        accounts: { class: 'account', all: () => accounts },
        mailboxes: mailboxElements(mail, () => ON_MY_MAC),
        outgoingMessages: {
          class: 'outgoingMessage',
          all: () => composer.open.all(),
          add: (_, given) => composer.begin({ text: given('content').text() }),
        },
      },
    },
    account: accountClass(mail),
    mailbox: mailboxClass(mail),
    message: messageClass(mail),
    outgoingMessage: outgoingClass(mail),
    toRecipient: recipient,
    ccRecipient: recipient,
    bccRecipient: recipient,
    attachment: { properties: { fileName: {} } },
    mailAttachment: { properties: { name: (file: { name: string }) => file.name } },
  };
}
