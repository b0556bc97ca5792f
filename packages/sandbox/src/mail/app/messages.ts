import { ACCOUNTS, type MailAccount, ON_MY_MAC } from '../accounts.ts';
import type { Address } from '../letter.ts';
import { FLAG_BITS, type MailStore, type StoredMailbox } from '../store.ts';

/** A message as a script addresses it: through one mailbox. */
export interface Message {
  id: number;
  through: StoredMailbox;
  homeId: number;
  globalId: number;
  messageId: string;
  subject: string;
  sender: string;
  received: number;
  size: number;
  flags: number;
}

interface Served {
  headers: string;
  files: string;
  content: string;
  source: string | null;
}

const SELECT = `
  SELECT m.ROWID AS id, m.mailbox AS homeId, m.global_message_id AS globalId, m.size, m.flags,
    m.date_received AS received, trim(g.message_id_header, '<>') AS messageId,
    ifnull(m.subject_prefix, '') || s.subject AS subject,
    iif(a.comment = '', a.address, a.comment || ' <' || a.address || '>') AS sender
  FROM messages m JOIN subjects s ON s.ROWID = m.subject JOIN addresses a ON a.ROWID = m.sender
    JOIN message_global_data g ON g.ROWID = m.global_message_id`;

export const hasFlag = (message: Message, flag: keyof typeof FLAG_BITS): boolean =>
  (message.flags & FLAG_BITS[flag]) !== 0;

/** What the simulated Mail knows of its messages. */
export class Messages {
  readonly store: MailStore;
  #listed: { key: string; messages: Message[] } | undefined;
  /** Rows that a save or a move has made, and that do not show yet. */
  readonly #unseen = new Set<number>();

  constructor(store: MailStore) {
    this.store = store;
  }

  account(id: string): MailAccount | undefined {
    return id === '' ? ON_MY_MAC : Object.values(ACCOUNTS).find((account) => account.id === id);
  }

  /** Newest first. A script reads one mailbox column by column, so the last listing is kept until the store changes. */
  all(mailbox: StoredMailbox): Message[] {
    const [state] = this.store.all('SELECT data_version, total_changes() FROM pragma_data_version');
    const key = JSON.stringify([mailbox.id, state, this.#unseen.size]);
    if (this.#listed?.key !== key) {
      const shown = this.between(mailbox, 0, Number.MAX_SAFE_INTEGER).filter(({ id }) => !this.#unseen.has(id));
      const messages = shown.sort((a, b) => b.received - a.received);
      this.#listed = { key, messages };
    }
    return this.#listed.messages;
  }

  between(through: StoredMailbox, first: number, last: number): Message[] {
    const member =
      through.source === null
        ? '+m.mailbox = ?'
        : 'EXISTS (SELECT 1 FROM labels WHERE message_id = m.ROWID AND mailbox_id = ?)';
    const rows = this.store.all<Message>(
      `${SELECT} WHERE m.ROWID BETWEEN ? AND ? AND ${member}`,
      first,
      last,
      through.id,
    );
    return rows.map((row) => ({ ...row, through }));
  }

  /** Looks through the whole account, as Mail does, whichever mailbox is named. */
  byId(through: StoredMailbox, id: number): Message | undefined {
    const [row] = this.store.all<Message>(`${SELECT} WHERE m.ROWID = ?`, id);
    const isInAccount = this.store.mailboxes(through.account).some((mailbox) => mailbox.id === row?.homeId);
    return row && isInAccount ? { ...row, through } : undefined;
  }

  recipients(message: Message, type: number): Address[] {
    const sql = `SELECT a.address, nullif(a.comment, '') AS name FROM recipients r JOIN addresses a ON a.ROWID = r.address
      WHERE r.message = ? AND r.type = ? ORDER BY r.position`;
    return this.store.all(sql, message.id, type);
  }

  served(message: Message): Served {
    return this.store.all('SELECT * FROM server.letters WHERE global_id = ?', message.globalId)[0] as Served;
  }

  files(message: Message): { name: string; type: string }[] {
    return JSON.parse(this.served(message).files) as { name: string; type: string }[];
  }

  source(message: Message): string {
    const { store } = this;
    const home = store.mailboxes(message.through.account).find(({ id }) => id === message.homeId) as StoredMailbox;
    return this.served(message).source ?? store.files(home, message.id).readSource();
  }

  /** What `change` adds stays out of listings until a script has waited. */
  late<T>(change: () => T): T {
    const highest = (): number => this.store.all<{ id: number }>('SELECT max(ROWID) AS id FROM messages')[0]?.id ?? 0;
    return this.store.transaction(() => {
      const before = highest();
      const result = change();
      for (let id = highest(); id > before; id--) this.#unseen.add(id);
      return result;
    });
  }

  catchUp(): void {
    this.#unseen.clear();
  }
}
