import { answersTo, nameKey, type ReadContext } from '@bite/host';
import { listAccounts, listMailboxes } from '../methods.ts';
import { allPlaces, LOCAL_ACCOUNT, mailboxId } from '../places.ts';
import type { ListedAccount } from '../reader.ts';
import { mailSettings } from '../settings.ts';
import { scriptedAccountId } from './boxes.ts';
import { recall, remember } from './memory.ts';

const LOCAL = { id: LOCAL_ACCOUNT, name: 'On My Mac', emails: [] };

/** Of a hidden place, only what the config itself says is stored: enough to see that the config has no typo. */
function withoutHidden(listing: readonly ListedAccount[], context: ReadContext): ListedAccount[] {
  const { host } = context;
  const overrides = context.settings(mailSettings).mailbox_roles;
  const { accounts, mailboxes } = host.config.hide;
  const names = [
    ...accounts,
    ...mailboxes,
    ...Object.keys(overrides),
    ...Object.values(overrides).flatMap(Object.values),
  ];
  const isNamed = (text: string): boolean => names.some((name) => nameKey(name) === nameKey(text));
  const places = allPlaces(listing, context);
  const shown = new Set(places.filter((place) => !host.isHidden(place)).map(({ id }) => id));
  const named = new Set(places.filter((place) => names.some((name) => answersTo(place, name))).map(({ id }) => id));
  return listing.map(({ id, name, emails, paths }) => ({
    id,
    name: shown.has(id) || isNamed(name) ? name : id,
    emails: shown.has(id) ? emails : emails.filter(isNamed),
    paths: paths.filter((path) => shown.has(mailboxId(id, path)) || named.has(mailboxId(id, path))),
  }));
}

export async function askForAccounts(context: ReadContext): Promise<ListedAccount[]> {
  const accounts = [...(await context.call(listAccounts, {})), LOCAL];
  const mailboxes = await context.call(listMailboxes, { accounts: accounts.map(({ id }) => scriptedAccountId(id)) });
  const listing = accounts
    .map(({ id, name, emails }) => {
      const paths = mailboxes.filter(({ account }) => account === scriptedAccountId(id)).map(({ path }) => path);
      return { id, name, emails, paths };
    })
    .filter(({ id, paths }) => id !== LOCAL_ACCOUNT || paths.length > 0);
  remember(context.host, 'accounts', withoutHidden(listing, context));
  return listing;
}

/** Before Mail was ever asked, nothing of it is indexed, and only a name under `hide` needs checking. */
export async function recallAccounts(context: ReadContext, mayAsk: boolean = false): Promise<readonly ListedAccount[]> {
  const { accounts, mailboxes } = context.host.config.hide;
  const asks = mayAsk || accounts.length + mailboxes.length > 0;
  return recall(context.host, 'accounts') ?? (asks ? askForAccounts(context) : []);
}

export function forgetHidden(context: ReadContext): void {
  const listing = recall(context.host, 'accounts');
  if (listing) remember(context.host, 'accounts', withoutHidden(listing, context));
}
