import type { Awaitable, Fields, Place, PlaceOptions, ReadContext, Source } from '@bite/host';
import type { MessageRef } from './message-id.ts';
import type { Role } from './roles.ts';

export interface Account extends Place {
  kind: 'account';
  /** The user's own addresses in this account, the main one first. */
  emails: readonly string[];
}

export interface Mailbox extends Place {
  kind: 'mailbox';
  account: Account;
  /** From the account down, joined by slashes, such as `Projects/2030`. */
  path: string;
  role?: Role;
}

/** What a route knows of an account and its mailboxes, hidden or not. `places.ts` makes places of it. */
export interface ListedAccount {
  /** Mail's UUID, or `LOCAL_ACCOUNT` for "On My Mac". */
  id: string;
  name: string;
  emails: readonly string[];
  paths: readonly string[];
}

export interface MailPlaces {
  accounts: readonly Account[];
  mailboxes: readonly Mailbox[];
  /** Only for leaving out their messages: on Gmail one hidden label hides a message everywhere. */
  hidden: readonly Mailbox[];
}

export interface Address {
  address: string;
  name?: string;
}

/** A message as a listing shows it. */
export interface MessageRow {
  id: string;
  /** Mail's own number for it, which is also its id in scripts. */
  row: number;
  /** Where to address it: on Gmail, the inbox or a label in preference to All Mail. */
  mailbox: Mailbox;
  /** Every mailbox that shows it. Several on Gmail. */
  mailboxes: readonly Mailbox[];
  subject: string;
  from?: Address;
  to: readonly Address[];
  /** Milliseconds since 1970. */
  received: number;
  read: boolean;
  flagged: boolean;
  /** The Message-ID header without its angle brackets, where it is cheap to get. */
  messageId?: string;
  attachmentNames?: readonly string[];
  /** The words around the match, for a search of the body. */
  snippet?: string;
}

/** All conditions must hold. Texts match as parts of the field, whatever their case and accents. */
export interface MessageFilter {
  /** Visible mailboxes, from `scopeOf`. */
  mailboxes: readonly Mailbox[];
  /** Any one of these, in the sender's name or address. */
  from?: readonly string[];
  /** In the name or address of any recipient. */
  to?: string;
  subject?: string;
  /** Words, in the syntax of the `search` tool. */
  body?: string;
  unread?: boolean;
  flagged?: boolean;
  /** Inclusive bounds on the time received, in milliseconds since 1970. */
  since?: number;
  until?: number;
  hasAttachment?: boolean;
  /** Tests an attachment's file name. */
  attachment?: (name: string) => boolean;
  newsletter?: boolean;
  /** Sent by the user, with no later answer in its thread. */
  awaitingReply?: boolean;
}

export interface PageRequest {
  limit: number;
  /** The `nextCursor` of the page before. */
  cursor?: string;
  /** How many messages a walk that has no index may look at. */
  maxScan: number;
  /** Also count all matches, where that is cheap. */
  count?: boolean;
  /** Ask Mail itself even where the index could answer. */
  forceLive?: boolean;
}

export interface MessagePage {
  /** Newest first, each message once. */
  messages: MessageRow[];
  source: 'store' | 'index' | 'live';
  /** More may match than were returned. */
  truncated: boolean;
  nextCursor?: string;
  count?: number;
  /** How many messages a bounded walk looked at. */
  scanned?: number;
  /** How many bodies could not be searched, since they are not on disk or are damaged. */
  bodiesMissing?: number;
  /** What the caller should know about the answer's limits. */
  note?: string;
}

export interface Attachment {
  name: string;
  /** The MIME type. */
  type: string;
  charset?: string;
  /** In bytes. Absent while Mail has not downloaded it. */
  size?: number;
  /** Reading it makes Mail download it. */
  isOnDemand?: true;
  /** Its bytes, or undefined while Mail has not downloaded it. */
  read(): Awaitable<Buffer | undefined>;
}

/** What only the message itself holds. `mime/message.ts` makes one from RFC 822 bytes. */
export interface MessageContent {
  subject: string;
  from?: Address;
  to: readonly Address[];
  cc: readonly Address[];
  bcc: readonly Address[];
  replyTo: readonly Address[];
  /** The addresses in Delivered-To and its kin, which name the recipient of a blind copy. */
  deliveredTo: readonly string[];
  sent?: number;
  /** Without angle brackets, as are the references, which are oldest first and include In-Reply-To. */
  messageId?: string;
  references: readonly string[];
  /** The List-Unsubscribe header. */
  unsubscribe?: string;
  /** Readable text, with quotations marked by `> `. */
  text: string;
  /** Why `text` is empty although the message has a body. */
  bodyMissing?: string;
  attachments: readonly Attachment[];
}

export interface SenderCount extends Address {
  count: number;
  unread: number;
  /** When their newest message was received. */
  latest: number;
}

export interface MailboxCount {
  unread: number;
  total?: number;
}

/** Mail as one call sees it. Nothing hidden comes out of it. */
export interface MailReader {
  readonly route: 'store' | 'scripting';
  readonly places: MailPlaces;
  /** By mailbox id. */
  counts(mailboxes: readonly Mailbox[]): Awaitable<ReadonlyMap<string, MailboxCount>>;
  search(filter: MessageFilter, page: PageRequest): Awaitable<MessagePage>;
  /** Every match, newest first, for bulk work. Copies of one message are each listed, and `to` may be left empty. */
  select(filter: MessageFilter): Awaitable<MessageRow[]>;
  /** Most messages first. */
  senders(filter: MessageFilter): Awaitable<SenderCount[]>;
  /** In the order asked; undefined for one that is gone, renumbered, hidden or not `within` those mailboxes. */
  find(refs: readonly MessageRef[], within?: readonly Mailbox[]): Awaitable<(MessageRow | undefined)[]>;
  content(message: MessageRow): Awaitable<MessageContent>;
  /** Its conversation, itself included, oldest first and each message once. */
  thread(message: MessageRow): Awaitable<MessageRow[]>;
}

/** One way to read Mail: its files, or scripting. */
export interface MailRoute {
  /** With `cached`, a route that needs Apple Events answers from what it last saw, if it can. */
  listAccounts(
    context: ReadContext,
    options?: PlaceOptions & { cached?: boolean },
  ): Awaitable<readonly ListedAccount[]>;
  open(context: ReadContext, places: MailPlaces): Awaitable<MailReader>;
  /** While a crawl keeps Mail busy: the `reason`, `indexing` and `hint` of a deferred listing. */
  deferral?(context: ReadContext): Awaitable<Fields | undefined>;
  source: Omit<Source, 'openWith' | 'locate'>;
}
