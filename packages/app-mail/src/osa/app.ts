// The part of Mail's scripting dictionary that the handlers use.
import type { Elements, FilePath } from '@bite/kit/osa/dispatch';

export interface Address {
  address: string;
  name?: string;
}

export interface Recipient {
  address(): string | null;
  name(): string | null;
}

export interface Message {
  id(): number;
  messageId(): string | null;
  subject(): string | null;
  sender(): string | null;
  dateReceived(): Date | null;
  messageSize(): number;
  source(): string | null;
  allHeaders(): string | null;
  content(): string | null;
  get readStatus(): () => boolean;
  set readStatus(value: boolean);
  get flaggedStatus(): () => boolean;
  set flaggedStatus(value: boolean);
  get junkMailStatus(): () => boolean;
  set junkMailStatus(value: boolean);
  toRecipients: Elements<Recipient>;
  ccRecipients: Elements<Recipient>;
  mailAttachments: Elements<{ name(): string }>;
  reply(options: { openingWindow: false; replyToAll: false }): OutgoingMessage;
  forward(options: { openingWindow: false }): OutgoingMessage;
}

export interface Mailbox {
  name(): string;
  unreadCount(): number;
  messages: Elements<Message>;
}

/** The names of every mailbox of a collection, or of what contains each of them. */
export interface Ancestry {
  name(): (string | null)[];
  container: Ancestry;
}

export type Mailboxes = Elements<Mailbox> & Ancestry;

export interface Account {
  id(): string;
  name(): string;
  enabled(): boolean;
  fullName(): string | null;
  emailAddresses(): string[] | null;
  mailboxes: Mailboxes;
}

export interface OutgoingMessage {
  id(): number;
  set sender(value: string);
  set subject(value: string);
  set htmlContent(value: string);
  content: { attachments: Elements<object> };
  toRecipients: Elements<Recipient>;
  ccRecipients: Elements<Recipient>;
  bccRecipients: Elements<Recipient>;
  save(): void;
  send(): boolean;
  close(options: { saving: 'no' }): void;
}

interface MailApp {
  accounts: Elements<Account>;
  mailboxes: Mailboxes;
  draftsMailbox: Mailbox;
  outgoingMessages: Elements<OutgoingMessage>;
  OutgoingMessage(properties: { content: string; visible: false }): OutgoingMessage;
  ToRecipient(properties: Address): Recipient;
  CcRecipient(properties: Address): Recipient;
  BccRecipient(properties: Address): Recipient;
  Attachment(properties: { fileName: FilePath }): object;
  Mailbox(properties: { name: string }): Mailbox;
  move(message: Message, options: { to: Mailbox }): void;
  delete(message: Message | OutgoingMessage): void;
}

export const mail = (): MailApp => Application<MailApp>('com.apple.mail');

const PATIENCE_SECONDS = 10;
const PAUSE_SECONDS = 0.5;

/** Mail saves and creates in the background. Undefined if `look` never found anything. */
export function awaited<T>(look: () => T | undefined): T | undefined {
  for (let waited = 0; waited < PATIENCE_SECONDS; waited += PAUSE_SECONDS) {
    delay(PAUSE_SECONDS);
    const found = look();
    if (found !== undefined) return found;
  }
  return undefined;
}
