import { AppleDatabase } from '@bite/kit/apple-database';
import type { ListedAccount } from '../reader.ts';
import { listAccounts, readAccountNames, readMailboxes, type StoredMailbox } from './accounts.ts';
import { MailboxFolders } from './files.ts';
import { FoldedColumn } from './folded-column.ts';
import type { StoreLocation } from './locate.ts';

/** The store's accounts and mailboxes at one revision. */
export interface Layout {
  revision: string;
  accounts: readonly ListedAccount[];
  mailboxes: readonly StoredMailbox[];
  /** The column with the Message-ID, which came with macOS 26. */
  hasMessageIds: boolean;
}

/** An account can be renamed while its mail stays as it is. */
const NAMES_LAST_MS = 10_000;

/** Mail's files, and what this process remembers of them from call to call. */
export class Store {
  readonly envelope: AppleDatabase;
  readonly subjects: FoldedColumn;
  readonly addresses: FoldedColumn;
  readonly folders: MailboxFolders;
  readonly #location: StoreLocation;
  readonly #accounts: AppleDatabase;
  #layout: Layout | undefined;
  #expires = 0;

  constructor(location: StoreLocation) {
    this.#location = location;
    this.#accounts = new AppleDatabase('Mail', location.accounts);
    this.envelope = new AppleDatabase('Mail', location.index);
    this.subjects = new FoldedColumn(this.envelope, 'subjects', 'subject');
    this.addresses = new FoldedColumn(this.envelope, 'addresses', `ifnull(comment, '') || ' <' || address || '>'`);
    this.folders = new MailboxFolders(location.root);
  }

  /** As of the last `refresh`. */
  get layout(): Layout {
    return this.#layout ?? this.refresh();
  }

  refresh(): Layout {
    const revision = this.envelope.revision();
    const old = this.#layout;
    if (old?.revision === revision && Date.now() < this.#expires) return old;
    const mailboxes = readMailboxes(this.envelope);
    const accounts = listAccounts(this.envelope, mailboxes, readAccountNames(this.#location.accounts, this.#accounts));
    this.folders.forget();
    this.#expires = Date.now() + NAMES_LAST_MS;
    this.#layout = {
      revision,
      // The same listing gets the same places, which then need not be made again.
      accounts: old && JSON.stringify(old.accounts) === JSON.stringify(accounts) ? old.accounts : accounts,
      mailboxes,
      hasMessageIds: this.envelope.columnsOf('message_global_data').includes('message_id_header'),
    };
    return this.#layout;
  }
}
