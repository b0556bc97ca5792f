import { formatMessageId } from '../message-id.ts';
import type { Box, Envelope } from '../methods.ts';
import { LOCAL_ACCOUNT } from '../places.ts';
import type { Account, Mailbox, MailPlaces } from '../reader.ts';
import { GMAIL_FOLDER } from '../roles.ts';

export const scriptedAccountId = (id: string): string => (id === LOCAL_ACCOUNT ? '' : id);

/** A mailbox as a script addresses it. */
export const boxOf = ({ account, path }: Mailbox): Box => ({ account: scriptedAccountId(account.id), path });

export const isSameBox = (a: Box, b: Box | undefined): boolean => a.account === b?.account && a.path === b.path;

export const idOf = ({ row, received, subject }: Envelope): string => formatMessageId(row, received, subject);

/** Every mailbox of a Gmail account, hidden ones too, since any of them may show a message. Otherwise none. */
export function labelsOf(places: MailPlaces, account: Account): Mailbox[] {
  const all = [...places.mailboxes, ...places.hidden].filter((mailbox) => mailbox.account === account);
  return all.some(({ path }) => GMAIL_FOLDER.test(path)) ? all : [];
}

/** Gmail's All Mail, which goes on showing a message whatever label it is moved to. */
export const allMailOf = (places: MailPlaces, account: Account): Mailbox | undefined =>
  labelsOf(places, account).find(({ role, path }) => role === 'archive' && GMAIL_FOLDER.test(path));
