import { existsSync } from 'node:fs';
import { unescape } from 'node:querystring';
import type { AppleDatabase } from '@bite/kit/apple-database';
import { LOCAL_ACCOUNT, mailboxId } from '../places.ts';
import type { ListedAccount } from '../reader.ts';
import { findRoles } from '../roles.ts';

/** A row of `mailboxes`. */
export interface StoredMailbox {
  row: number;
  /** The id of its place. */
  id: string;
  accountId: string;
  /** The account's folder on disk. */
  folder: string;
  path: string;
  /** For a Gmail label: the row of the mailbox that holds its messages. */
  source: number | null;
  total: number;
  unread: number;
}

export type AccountNames = Record<string, [description: string | null, user: string | null] | undefined>;

const URL_PARTS = /^([\w-]+):\/\/([^/]*)\/(.+)$/;
const RECENTLY_SENT = 50;

export function readMailboxes(envelope: AppleDatabase): StoredMailbox[] {
  const rows = envelope.json<[number, string, number | null, number, number][]>(
    'SELECT json_group_array(json_array(ROWID, url, source, total_count - deleted_count, unread_count)) FROM mailboxes',
  );
  return rows.flatMap(([row, url, source, total, unread]) => {
    const [, scheme, host = '', encoded] = URL_PARTS.exec(url) ?? [];
    if (encoded === undefined) return [];
    const [folder, path] = [unescape(host), unescape(encoded).normalize('NFC')];
    const accountId = scheme === 'local' ? LOCAL_ACCOUNT : folder;
    return [{ row, id: mailboxId(accountId, path), accountId, folder, path, source, total, unread }];
  });
}

/** From Accounts4, where iCloud and Google keep the name on a parent row. A copied Library may lack the file. */
export function readAccountNames(path: string, database: AppleDatabase): AccountNames {
  if (!existsSync(path)) return {};
  database.revision();
  return database.json(`SELECT json_group_object(a.ZIDENTIFIER, json_array(
      coalesce(nullif(a.ZACCOUNTDESCRIPTION, ''), p.ZACCOUNTDESCRIPTION), coalesce(nullif(a.ZUSERNAME, ''), p.ZUSERNAME)))
    FROM ZACCOUNT a LEFT JOIN ZACCOUNT p ON p.Z_PK = a.ZPARENTACCOUNT WHERE a.ZIDENTIFIER IS NOT NULL`);
}

/** For an account whose login is no address: the one that it has lately sent from most. */
function usualSender(envelope: AppleDatabase, sent: StoredMailbox | undefined): string | undefined {
  if (!sent || sent.source !== null) return undefined;
  return envelope.value<string | undefined>(
    `SELECT a.address FROM (SELECT sender FROM messages WHERE mailbox = ? ORDER BY date_received DESC LIMIT ?) m
     JOIN addresses a ON a.ROWID = m.sender GROUP BY a.address ORDER BY count(*) DESC LIMIT 1`,
    sent.row,
    RECENTLY_SENT,
  );
}

export function listAccounts(
  envelope: AppleDatabase,
  stored: readonly StoredMailbox[],
  names: AccountNames,
): ListedAccount[] {
  return [...new Set(stored.map((mailbox) => mailbox.accountId))].map((id) => {
    const own = stored.filter((mailbox) => mailbox.accountId === id);
    const paths = [...new Set(own.map((mailbox) => mailbox.path))];
    if (id === LOCAL_ACCOUNT) return { id, name: 'On My Mac', emails: [], paths };
    const [description, user] = names[id] ?? [];
    const sent = user?.includes('@') ? undefined : findRoles(paths).sent;
    const email = user?.includes('@')
      ? user
      : usualSender(
          envelope,
          own.find(({ path }) => path === sent),
        );
    return { id, name: description || email || id, emails: email ? [email] : [], paths };
  });
}
