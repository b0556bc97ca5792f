import { join } from 'node:path';
import { inTransaction, openWritable } from '@bite/host';
import { myAddresses } from '../cast.ts';

export interface MailAccount {
  id: string;
  name: string;
  scheme: 'imap' | 'ews' | 'local';
  addresses: readonly string[];
  /** Accounts4 keeps the name and the address on a parent row, as it does for iCloud and Google. */
  namedByParent: boolean;
  roles: Partial<Record<'inbox' | 'archive' | 'sent' | 'drafts' | 'trash' | 'junk', string>>;
  others: readonly string[];
  /** As on Gmail: mail is stored in the archive, and every mailbox but Drafts, Trash and Spam is a label. */
  usesLabels?: boolean;
}

export const ACCOUNTS = {
  personal: {
    id: '1C0A5E11-7B42-4D0E-9A51-3F6B20C8D101',
    name: 'iCloud',
    scheme: 'imap',
    addresses: [myAddresses.personal, myAddresses.alias],
    namedByParent: true,
    roles: {
      inbox: 'INBOX',
      archive: 'Archive',
      sent: 'Sent Messages',
      drafts: 'Drafts',
      trash: 'Deleted Messages',
      junk: 'Junk',
    },
    others: ['Clinic', 'Family', 'House', 'House/Roof'],
  },
  gmail: {
    id: '6A3D90B2-51C7-4E88-B0F4-92D1E7A4C202',
    name: 'Gmail',
    scheme: 'imap',
    addresses: [myAddresses.gmail],
    namedByParent: true,
    roles: {
      inbox: 'INBOX',
      archive: '[Gmail]/All Mail',
      sent: '[Gmail]/Sent Mail',
      drafts: '[Gmail]/Drafts',
      trash: '[Gmail]/Trash',
      junk: '[Gmail]/Spam',
    },
    others: ['[Gmail]/Important', 'Newsletters', 'Receipts', 'Travel'],
    usesLabels: true,
  },
  work: {
    id: 'E4F7218C-0D96-43AB-8C37-5B0A6F19E303',
    name: 'Nordlicht',
    scheme: 'ews',
    addresses: [myAddresses.work],
    namedByParent: false,
    roles: {
      inbox: 'Posteingang',
      archive: 'Archiv',
      sent: 'Gesendete Elemente',
      drafts: 'Entwürfe',
      trash: 'Gelöschte Elemente',
      junk: 'Junk-E-Mail',
    },
    others: ['Projekte', 'Projekte/Aurora'],
  },
} as const satisfies Record<string, MailAccount>;

/** It has no mailboxes until one is added. Scripting reaches them through the application. */
export const ON_MY_MAC: MailAccount = {
  id: '8D52C6F0-2E19-47A3-B5D8-7C1E04A9B404',
  name: 'On My Mac',
  scheme: 'local',
  addresses: [],
  namedByParent: false,
  roles: {},
  others: [],
};

export type AccountKey = keyof typeof ACCOUNTS;

export const isLabel = ({ usesLabels, roles }: MailAccount, path: string): boolean =>
  usesLabels === true && ![roles.archive, roles.drafts, roles.trash, roles.junk].includes(path);

/** Writes Accounts4, where macOS keeps the accounts' names. */
export function writeAccounts(libraryDir: string): void {
  const database = openWritable(join(libraryDir, 'Accounts', 'Accounts4.sqlite'));
  database.exec('PRAGMA synchronous = OFF');
  inTransaction(database, () => {
    database.exec(`CREATE TABLE ZACCOUNT (
      Z_PK INTEGER PRIMARY KEY, ZACTIVE INTEGER DEFAULT 1, ZPARENTACCOUNT INTEGER,
      ZACCOUNTDESCRIPTION VARCHAR, ZIDENTIFIER VARCHAR, ZUSERNAME VARCHAR)`);
    const insert = database.prepare(
      'INSERT INTO ZACCOUNT (ZIDENTIFIER, ZACCOUNTDESCRIPTION, ZUSERNAME, ZPARENTACCOUNT) VALUES (?, ?, ?, ?)',
    );
    for (const { id, name, addresses, namedByParent } of Object.values(ACCOUNTS)) {
      const named = insert.run(namedByParent ? `00000000${id.slice(8)}` : id, name, addresses[0], null);
      if (namedByParent) insert.run(id, null, null, named.lastInsertRowid);
    }
  });
  database.close();
}
