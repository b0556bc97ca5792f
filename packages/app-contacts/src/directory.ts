import { BiteError, type Host, type Place, type ReadContext } from '@bite/host';
import { fold } from '@bite/kit/fold';
import { nameOf } from './card.ts';
import { type Card, contactsRevision, listCards, listGroups } from './methods.ts';
import { type Accounts, loadAccounts } from './places.ts';

export interface Entry {
  card: Card;
  /** Several, for linked cards. */
  accounts: [Place, ...Place[]];
  /** Folded: the name as it is shown; each part of it, between spaces; and all that a search reads. */
  name: string;
  names: string;
  text: string;
  /** Unique, and in the order of names. */
  key: string;
}

export interface Group {
  id: string;
  name: string;
  account: Place;
  memberIds: string[];
}

/** Every visible card. Contacts has no substring search, so the cards are kept until any of them changes. */
export interface Directory extends Accounts {
  /** By name. */
  entries: readonly Entry[];
  byId: ReadonlyMap<string, Entry>;
}

const kept = new WeakMap<Host, { key: string; cards: Pick<Directory, 'entries' | 'byId'> }>();

const folded = (texts: readonly (string | undefined)[]): string => fold(texts.filter(Boolean).join(' '));

function toEntry(card: Card, account: Place): Entry {
  const { prefix, first, middle, last, suffix, nickname, emails = [], urls = [], addresses = [] } = card;
  const name = fold(nameOf(card));
  const names = fold(['', prefix, first, middle, last, suffix, nickname, name, ''].join(' ')).replaceAll('-', ' ');
  return {
    card,
    accounts: [account],
    name,
    names,
    key: [name, card.id].join('\n'),
    text: folded([
      names,
      card.org,
      card.department,
      card.job_title,
      ...[...emails, ...urls].map(({ value }) => value),
      ...addresses.flatMap(({ street, city, state, postal_code, country }) => [
        street,
        city,
        state,
        postal_code,
        country,
      ]),
    ]).replaceAll('-', ' '),
  };
}

async function readCards(
  context: ReadContext,
  { visible, unify }: Accounts,
): Promise<Pick<Directory, 'entries' | 'byId'>> {
  const byId = new Map<string, Entry>();
  for (const account of visible) {
    for (const card of (await context.call(listCards, { account_id: account.id, unify })).cards) {
      const linked = byId.get(card.id);
      if (linked) linked.accounts.push(account);
      else byId.set(card.id, toEntry(card, account));
    }
  }
  return { byId, entries: [...byId.values()].sort((a, b) => (a.key < b.key ? -1 : 1)) };
}

export async function loadDirectory(context: ReadContext, options?: { prompt?: boolean }): Promise<Directory> {
  const accounts = await loadAccounts(context, options);
  const { revision } = await context.call(contactsRevision, {});
  const key = JSON.stringify([revision, accounts.unify, accounts.visible]);
  const known = kept.get(context.host);
  const cards = known?.key === key ? known.cards : await readCards(context, accounts);
  kept.set(context.host, { key, cards });
  return { ...accounts, ...cards };
}

/** The id `me` is the user's own card. */
export async function findEntry(context: ReadContext, { byId, meId, unify }: Directory, id: string): Promise<Entry> {
  const entry = byId.get(id === 'me' ? (meId ?? '') : id);
  if (entry) return entry;
  if (id === 'me') {
    throw new BiteError('not_found', 'No card is marked as yours.', {
      fix: 'In Contacts, choose Card > Make This My Card.',
    });
  }
  // A card that has been linked to another, as macOS does by itself, is listed under the id of the two.
  const [unified] = unify ? (await context.call(listCards, { ids: [id], unify })).cards : [];
  const linked = unified && byId.get(unified.id);
  if (linked) return linked;
  throw new BiteError('not_found', `There is no contact with the id "${id}".`, {
    fix: 'Find it with contacts_search.',
  });
}

export async function loadGroups(context: ReadContext, { visible, unify }: Accounts): Promise<Group[]> {
  const lists = visible.map(async (account) => {
    const { groups } = await context.call(listGroups, { account_id: account.id, unify });
    return groups.map(({ id, name, member_ids }) => ({ id, name, account, memberIds: member_ids }));
  });
  return (await Promise.all(lists)).flat();
}
