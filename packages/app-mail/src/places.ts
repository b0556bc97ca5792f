import { answersTo, BiteError, findPlace, findPlaces, nameKey, type ReadContext } from '@bite/host';
import type { Account, ListedAccount, Mailbox, MailPlaces } from './reader.ts';
import { findRoles, type Role, ROLES } from './roles.ts';
import { mailSettings } from './settings.ts';

/** The id of "On My Mac", which scripting knows as no account at all. */
export const LOCAL_ACCOUNT = 'local';

type Overrides = Partial<Record<Role, string>>;
type MailPlace = Account | Mailbox;

/** The same on both routes. */
export const mailboxId = (accountId: string, path: string): string => `${accountId}/${path.normalize('NFC')}`;

export const isDiscarded = (mailbox: Mailbox): boolean =>
  mailbox.role === 'trash' ||
  mailbox.role === 'junk' ||
  (mailbox.parent?.kind === 'mailbox' && isDiscarded(mailbox.parent as Mailbox));

/** The inbox first, then Sent and Drafts, the user's labels, Gmail's own, and All Mail last. */
export function prominence({ role, path }: Mailbox): number {
  if (role !== undefined) return role === 'inbox' ? 0 : role === 'archive' ? 4 : 1;
  return path.startsWith('[') ? 3 : 2;
}

function overriddenRoles(paths: readonly string[], overrides: Overrides): Overrides {
  const entries = Object.entries(overrides).map(([role, name]) => {
    const path = paths.find((candidate) => nameKey(candidate) === nameKey(name));
    if (path !== undefined) return [role, path];
    throw new BiteError('config_error', `mailbox_roles names a mailbox for ${role} that its account does not have.`, {
      fix: 'Give the whole path of the mailbox in config.toml, as Mail shows it.',
    });
  });
  return Object.fromEntries(entries) as Overrides;
}

function mailboxesOf(account: Account, paths: readonly string[], overrides: Overrides): Mailbox[] {
  const chosen = overriddenRoles(paths, overrides);
  const roles = { ...findRoles(paths.filter((path) => !Object.values(chosen).includes(path))), ...chosen };
  const byPath = new Map<string, Mailbox>();
  // Sorted, so that a mailbox is made before those inside it.
  for (const path of paths.toSorted()) {
    const segments = path.split('/');
    const ancestors = segments.map((_, depth) => byPath.get(segments.slice(0, depth).join('/')));
    const role = ROLES.find((candidate) => roles[candidate] === path);
    byPath.set(path, {
      kind: 'mailbox',
      id: mailboxId(account.id, path),
      name: path,
      aliases: [...segments.slice(-1), ...(role ? [role] : [])],
      parent: ancestors.findLast(Boolean) ?? account,
      account,
      path,
      ...(role && { role }),
    });
  }
  return [...byPath.values()];
}

const made = new WeakMap<readonly ListedAccount[], { config: string; places: readonly MailPlace[] }>();

/** Every account and mailbox, hidden ones too. A route that returns the same listing again gets the same places. */
export function allPlaces(listing: readonly ListedAccount[], context: ReadContext): readonly MailPlace[] {
  const overrides = context.settings(mailSettings).mailbox_roles;
  const config = JSON.stringify(overrides);
  const cached = made.get(listing);
  if (cached?.config === config) return cached.places;

  const unused = new Set(Object.keys(overrides));
  const places = listing.flatMap(({ id, name, emails, paths }): MailPlace[] => {
    const account: Account = { kind: 'account', id, name, emails, aliases: emails };
    const keys = Object.keys(overrides).filter((key) => answersTo(account, key));
    for (const key of keys) unused.delete(key);
    return [account, ...mailboxesOf(account, paths, Object.assign({}, ...keys.map((key) => overrides[key])))];
  });
  for (const key of unused) throw new BiteError('config_error', `mailbox_roles names "${key}", which is no account.`);
  made.set(listing, { config, places });
  return places;
}

export async function visiblePlaces(listing: readonly ListedAccount[], context: ReadContext): Promise<MailPlaces> {
  const all = allPlaces(listing, context);
  const visible = await context.visible(all);
  const shown = new Set(visible);
  return {
    accounts: visible.filter((place) => place.kind === 'account'),
    mailboxes: visible.filter((place) => place.kind === 'mailbox'),
    hidden: all.filter((place) => place.kind === 'mailbox').filter((mailbox) => !shown.has(mailbox)),
  };
}

export const findAccount = (places: MailPlaces, name: string): Account => findPlace(places.accounts, 'account', name);

/** In each account a role comes before a whole path, and that before the last part of a path. */
function named(mailboxes: readonly Mailbox[], name: string): Mailbox[] {
  const key = nameKey(name);
  const role = ROLES.find((candidate) => candidate === key);
  if (role && !mailboxes.some((mailbox) => answersTo(mailbox, role))) {
    throw new BiteError('not_found', `No mailbox is known to have the role ${role}.`, {
      fix: 'Name a mailbox from mail_mailboxes_list, or give the role to one under mailbox_roles in config.toml.',
    });
  }
  const rank = (mailbox: Mailbox): number =>
    role && mailbox.role === role ? 0 : nameKey(mailbox.path) === key ? 1 : 2;
  const matches = findPlaces(mailboxes, 'mailbox', name);
  return matches.filter((one) => !matches.some((other) => other.account === one.account && rank(other) < rank(one)));
}

const inAccount = (places: MailPlaces, account: Account): Mailbox[] =>
  places.mailboxes.filter((mailbox) => mailbox.account === account);

/** The one mailbox of an account with that role, path or name, as the target of a write needs. */
export const findMailbox = (places: MailPlaces, account: Account, name: string): Mailbox =>
  findPlace(named(inAccount(places, account), name), 'mailbox', name);

export interface Where {
  account?: string | undefined;
  mailbox?: string | undefined;
}

/** The mailboxes that a call names, Trash and Junk included. A mailbox without an account means that one in each. */
export function mailboxesIn(places: MailPlaces, { account, mailbox }: Where): readonly Mailbox[] {
  const candidates = account === undefined ? places.mailboxes : inAccount(places, findAccount(places, account));
  if (mailbox === undefined) return candidates;
  const found = named(candidates, mailbox);
  const accounts = new Set(found.map((match) => match.account));
  return [...accounts].map((owner) => findMailbox(places, owner, mailbox));
}

/** What a search covers: as `mailboxesIn`, but Trash and Junk only when they are named. */
export function scopeOf(places: MailPlaces, where: Where): readonly Mailbox[] {
  const mailboxes = mailboxesIn(places, where);
  return where.mailbox === undefined ? mailboxes.filter((mailbox) => !isDiscarded(mailbox)) : mailboxes;
}
