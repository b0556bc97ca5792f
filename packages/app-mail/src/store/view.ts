import { formatMessageId } from '../message-id.ts';
import { isDiscarded, prominence } from '../places.ts';
import type { Address, Mailbox, MailPlaces, MessageRow } from '../reader.ts';
import type { StoredMailbox } from './accounts.ts';
import type { Layout, Store } from './store.ts';

export interface StoredMessage extends MessageRow {
  /** The mailbox that holds its file, which is never a label. */
  home: StoredMailbox;
  /** Its Cc and Bcc. */
  copied: readonly Address[];
}

type Person = [address: string, name: string | null];
type Columns = [
  row: number,
  mailbox: number,
  labels: number[],
  subject: string,
  received: number,
  read: number,
  flagged: number,
  from: Person | null,
  recipients: [...Person, type: number][],
  attachments: string[],
  messageId: string | null,
];

const TO = 0;
const SUBJECT = `ifnull(m.subject_prefix, '') || ifnull((SELECT subject FROM subjects WHERE ROWID = m.subject), '')`;
const STATE_COLUMNS = `m.ROWID, m.mailbox, (SELECT json_group_array(mailbox_id) FROM labels WHERE message_id = m.ROWID),
  ${SUBJECT}, ifnull(m.date_received, 0), m.read, m.flagged`;

export const rowList = (mailboxes: readonly StoredMailbox[]): string => mailboxes.map(({ row }) => row).join();
export const isLabel = (mailbox: StoredMailbox): boolean => mailbox.source !== null;

/** A label adds nothing to the mailbox that holds its messages. */
export function distinct(mailboxes: readonly StoredMailbox[]): StoredMailbox[] {
  const rows = new Set<number | null>(mailboxes.map(({ row }) => row));
  return mailboxes.filter(({ source }) => !rows.has(source));
}

const labelled = (labels: readonly StoredMailbox[]): string =>
  `EXISTS (SELECT 1 FROM labels WHERE message_id = m.ROWID AND +mailbox_id IN (${rowList(labels)}))`;
const addressOf = ([address, name]: [...Person, ...unknown[]]): Address => (name ? { address, name } : { address });

/**
 * The store without what is hidden. Its conditions are SQL about `messages m`. They hold no text of
 * the user's, and a `+` keeps SQLite from choosing an index by them.
 */
export class View {
  readonly store: Store;
  readonly places: MailPlaces;
  readonly layout: Layout;
  /** The condition that a message exists and may be seen. */
  readonly visible: string;
  readonly hiddenLabels: readonly StoredMailbox[];
  readonly #shown: ReadonlyMap<number, { stored: StoredMailbox; place: Mailbox }>;

  constructor(store: Store, places: MailPlaces) {
    [this.store, this.places, this.layout] = [store, places, store.layout];
    const byId = new Map(places.mailboxes.map((place) => [place.id, place]));
    const shown = this.layout.mailboxes.filter(({ id }) => byId.has(id));
    this.#shown = new Map(shown.map((stored) => [stored.row, { stored, place: byId.get(stored.id) as Mailbox }]));
    this.hiddenLabels = this.layout.mailboxes.filter((stored) => isLabel(stored) && !byId.has(stored.id));
    const unlabelled = this.hiddenLabels.length > 0 ? ` AND NOT ${labelled(this.hiddenLabels)}` : '';
    this.visible = `+m.deleted = 0 AND +m.mailbox IN (${rowList(shown)})${unlabelled}`;
  }

  stored(mailboxes: readonly Mailbox[]): StoredMailbox[] {
    const ids = new Set(mailboxes.map(({ id }) => id));
    return this.layout.mailboxes.filter(({ id }) => ids.has(id));
  }

  /** The condition that a message is in one of these. A label counts only for messages in its source. */
  within(mailboxes: readonly StoredMailbox[]): string {
    const labels = distinct(mailboxes).filter(isLabel);
    const sources = [...new Set(labels.map(({ source }) => source))].join();
    const direct = `+m.mailbox IN (${rowList(mailboxes)})`;
    return labels.length === 0 ? direct : `(${direct} OR +m.mailbox IN (${sources}) AND ${labelled(labels)})`;
  }

  /** As `within`, for a search: where Trash or Junk is a label, it takes its messages out of the other mailboxes. */
  scope(mailboxes: readonly StoredMailbox[]): string {
    const bins = this.stored(this.places.mailboxes.filter(isDiscarded)).filter(isLabel);
    const isNamed = bins.some((bin) => mailboxes.includes(bin));
    return this.within(mailboxes) + (bins.length > 0 && !isNamed ? ` AND NOT ${labelled(bins)}` : '');
  }

  /** Every mailbox that shows a message with this home and these labels, the one to address it in first. */
  mailboxesOf(home: number, labels: readonly number[]): Mailbox[] {
    const members = [home, ...labels].flatMap((row) => {
      const found = this.#shown.get(row);
      return found && (row === home || found.stored.source === home) ? [found.place] : [];
    });
    return members.sort((a, b) => prominence(a) - prominence(b));
  }

  /** As much of each visible row as shows whether a search hit still holds. It reads half as many tables. */
  states(rows: readonly number[]): Pick<StoredMessage, 'id' | 'read' | 'flagged' | 'mailboxes'>[] {
    const found = this.store.envelope.json<[number, number, number[], string, number, number, number][]>(
      `SELECT json_group_array(json_array(${STATE_COLUMNS}))
       FROM json_each(?) wanted CROSS JOIN messages m ON m.ROWID = wanted.value WHERE ${this.visible}`,
      JSON.stringify(rows),
    );
    return found.map(([row, home, labels, subject, seconds, read, flagged]) => ({
      id: formatMessageId(row, seconds * 1000, subject),
      mailboxes: this.mailboxesOf(home, labels),
      read: read !== 0,
      flagged: flagged !== 0,
    }));
  }

  /** Those of the rows that are visible, in order. Each is addressed in one of `preferred` if it can be. */
  messages(rows: readonly number[], preferred: readonly Mailbox[] = []): StoredMessage[] {
    const header = this.layout.hasMessageIds
      ? '(SELECT message_id_header FROM message_global_data WHERE ROWID = m.global_message_id)'
      : 'NULL';
    const found = this.store.envelope.json<Columns[]>(
      `SELECT json_group_array(json_array(${STATE_COLUMNS},
         (SELECT json_array(address, comment) FROM addresses WHERE ROWID = m.sender),
         (SELECT json_group_array(json_array(a.address, a.comment, ifnull(r.type, 0)))
            FROM recipients r CROSS JOIN addresses a ON a.ROWID = r.address WHERE r.message = m.ROWID),
         (SELECT json_group_array(name) FROM attachments WHERE message = m.ROWID AND name IS NOT NULL), ${header}))
       FROM json_each(?) wanted CROSS JOIN messages m ON m.ROWID = wanted.value WHERE ${this.visible}`,
      JSON.stringify(rows),
    );
    const isPreferred = new Set(preferred);
    return found.map(([row, home, labels, subject, seconds, read, flagged, from, recipients, names, messageId]) => {
      const mailboxes = this.mailboxesOf(home, labels);
      return {
        id: formatMessageId(row, seconds * 1000, subject),
        row,
        home: this.#shown.get(home)?.stored as StoredMailbox,
        mailbox: mailboxes.find((mailbox) => isPreferred.has(mailbox)) ?? (mailboxes[0] as Mailbox),
        mailboxes,
        subject,
        from: from ? addressOf(from) : undefined,
        to: recipients.filter(([, , type]) => type === TO).map(addressOf),
        copied: recipients.filter(([, , type]) => type !== TO).map(addressOf),
        received: seconds * 1000,
        read: read !== 0,
        flagged: flagged !== 0,
        messageId: messageId?.replace(/^\s*<|>\s*$/g, '') || undefined,
        attachmentNames: names,
      };
    });
  }
}
