import {
  type Card,
  contactsRevision,
  createCard,
  deleteCard,
  listAccounts,
  listCards,
  listGroups,
  updateCard,
} from '@bite/app-contacts/methods';
import { BiteError } from '@bite/host';
import { type Handler, handle, type Mac } from '../app.ts';
import { newId, notFound, withSet } from '../items.ts';
import { ACCOUNTS, cardsOf, GROUPS, MY_CARD, type StoredCard } from './state.ts';

export function handlers(mac: Mac): Handler[] {
  const cards = cardsOf(mac);

  function existing(id: string): StoredCard {
    const stored = cards.get(id);
    if (!stored) throw notFound('contact');
    return stored;
  }

  function save(stored: StoredCard, fields: object): { card: Card } {
    const card = withSet(stored.card, fields);
    if (!card.company) delete card.company;
    cards.put(card.id, { ...stored, card });
    return { card };
  }

  return [
    handle(listAccounts, () => ({
      accounts: Object.values(ACCOUNTS),
      default_id: ACCOUNTS.personal.id,
      me_id: cards.get(MY_CARD)?.card.id,
    })),
    handle(contactsRevision, () => ({ revision: mac.revision() })),
    handle(listCards, ({ account_id, ids }) => {
      const found =
        ids?.flatMap((id) => cards.get(id) ?? []) ?? cards.all().filter((one) => one.account_id === account_id);
      return { cards: found.map(({ card }) => card) };
    }),
    handle(listGroups, ({ account_id }) => ({
      groups: Object.values(GROUPS)
        .filter(({ account }) => account.id === account_id)
        .map(({ id, name }) => ({
          id,
          name,
          member_ids: cards.all().flatMap(({ card, group_ids }) => (group_ids?.includes(id) ? card.id : [])),
        })),
    })),
    handle(createCard, ({ fields, ...place }) => {
      if (!Object.values(ACCOUNTS).some(({ id }) => id === place.account_id)) throw notFound('account');
      return save({ card: { id: `${newId()}:ABPerson` }, ...place }, fields);
    }),
    handle(updateCard, ({ id, fields }) => {
      const stored = existing(id);
      if (!stored.savesInPart || !stored.note) return save(stored, fields);
      save(stored, Object.fromEntries(Object.entries(fields).filter(([, value]) => !Array.isArray(value))));
      throw new BiteError('save_failed', 'The operation could not be completed. (NSCocoaErrorDomain 134092)');
    }),
    handle(deleteCard, ({ id }) => {
      cards.delete(existing(id).card.id);
      return {};
    }),
  ];
}
