import type { Card } from '@bite/app-contacts/methods';
import type { Collection, Mac } from '../app.ts';

export const ACCOUNTS = {
  personal: { id: '9E4B7A21-5C08-4F3D-A6B2-1D7C3E9F5A01:ABAccount', name: 'iCloud' },
  work: { id: '9E4B7A21-5C08-4F3D-A6B2-1D7C3E9F5A02:ABAccount', name: 'Nordlicht' },
};

export const GROUPS = {
  family: { id: '4F6A8C02-7D19-4B5E-8C3A-2E9D5B7F1C01:ABGroup', name: 'Family', account: ACCOUNTS.personal },
  house: { id: '4F6A8C02-7D19-4B5E-8C3A-2E9D5B7F1C02:ABGroup', name: 'House', account: ACCOUNTS.personal },
  team: { id: '4F6A8C02-7D19-4B5E-8C3A-2E9D5B7F1C03:ABGroup', name: 'Team', account: ACCOUNTS.work },
};

export const MY_CARD = '0A1B2C3D-4E5F-4A6B-8C7D-9E0F1A2B3C4D:ABPerson';

export interface StoredCard {
  card: Card;
  account_id: string;
  group_ids?: string[];
  note?: string;
  /** As can happen to a card with a note: a save applies its texts but none of its lists, and fails. */
  savesInPart?: boolean;
}

export const cardsOf = (mac: Mac): Collection<StoredCard> => mac.collection('cards');
