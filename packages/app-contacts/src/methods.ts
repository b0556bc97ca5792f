// ContactsBridge.
//
// - A result leaves out what is nil, an empty text or an empty list, unless the schema requires it.
// - In `fields`, what is absent stays as it is. An empty text or list clears.
// - Every request checks access. Without it the error is `permission_denied`. Only `prompt: true` asks macOS.
// - An unknown card, account or group is `not_found`. An `execute` that throws is `save_failed`, with Apple's
//   text, domain and code; it may have applied in part, and the caller reads the card back.
// - The note needs a restricted entitlement, so its key is never fetched. It goes through scripting.
import { defineMethod, type Script, z } from '@bite/host';

const text = z.string().optional();

/** A `CNLabeledValue`. The label is Apple's raw one, such as `_$!<Home>!$_`, both ways. */
const labelled = z.object({ label: text, value: z.string() });
export type Labelled = z.output<typeof labelled>;

/** A labelled `CNPostalAddress`. */
const address = z.object({
  label: text,
  street: text,
  /** `subLocality` */
  district: text,
  city: text,
  /** `subAdministrativeArea` */
  county: text,
  state: text,
  postal_code: text,
  country: text,
  /** `isoCountryCode` */
  country_code: text,
});
export type Address = z.output<typeof address>;

/** A list replaces the old one. An entry equal to an old one keeps that `CNLabeledValue`, and so its identifier. */
export const cardFields = z.object({
  /** `contactType` is organization. A result has it only if true. */
  company: z.boolean().optional(),
  /** `namePrefix`, `givenName`, `middleName`, `familyName`, `nameSuffix` */
  prefix: text,
  first: text,
  middle: text,
  last: text,
  suffix: text,
  nickname: text,
  /** `organizationName`, `departmentName`, `jobTitle` */
  org: text,
  department: text,
  job_title: text,
  emails: z.array(labelled).optional(),
  phones: z.array(labelled).optional(),
  urls: z.array(labelled).optional(),
  addresses: z.array(address).optional(),
  /** Gregorian `YYYY-MM-DD`, or `--MM-DD` without a year. */
  birthday: text,
});
export type CardFields = z.output<typeof cardFields>;

/** A `CNContact`. */
const card = cardFields.extend({
  id: z.string(),
  /**
   * What else it holds, which a deleted card cannot get back: `imageDataAvailable`, and whether `dates`,
   * `contactRelations`, `socialProfiles` and `instantMessageAddresses` have entries.
   */
  extras: z.array(z.enum(['photo', 'dates', 'relations', 'profiles', 'messaging'])).optional(),
});
export type Card = z.output<typeof card>;

/** The `unifyResults` of every `CNContactFetchRequest` that the method makes. */
const unify = z.boolean();
const saved = z.object({ card });

export const listAccounts = defineMethod({
  name: 'contacts.accounts',
  effect: 'read',
  params: z.object({
    /** Ask for access, and wait for the answer, if the person has not decided yet. */
    prompt: z.boolean(),
  }),
  result: z.object({
    /** `containers(matching: nil)`; a name may be empty. */
    accounts: z.array(z.object({ id: z.string(), name: z.string() })),
    /** `defaultContainerIdentifier()` */
    default_id: z.string().optional(),
    /** The identifier of `unifiedMeContactWithKeys`; absent if that throws. */
    me_id: z.string().optional(),
  }),
});

/**
 * Changes whenever any card or group does, since cards are cached by it: a token unique to the helper process,
 * a count of `CNContactStoreDidChange` notifications and of its own writes, and `currentHistoryToken`.
 */
export const contactsRevision = defineMethod({
  name: 'contacts.revision',
  effect: 'read',
  params: z.object({}),
  result: z.object({ revision: z.string() }),
});

/** `enumerateContacts`, in any order, for exactly one of `account_id` and `ids`. Unknown ids are skipped. */
export const listCards = defineMethod({
  name: 'contacts.cards',
  effect: 'read',
  params: z.object({ account_id: z.string().optional(), ids: z.array(z.string()).optional(), unify }),
  result: z.object({ cards: z.array(card) }),
});

/** The groups of one container, each with the identifiers that `predicateForContactsInGroup` finds. */
export const listGroups = defineMethod({
  name: 'contacts.groups',
  effect: 'read',
  params: z.object({ account_id: z.string(), unify }),
  result: z.object({
    groups: z.array(z.object({ id: z.string(), name: z.string(), member_ids: z.array(z.string()) })),
  }),
});

/** Adds a card to the container and to the groups, then fetches it again, not unified. */
export const createCard = defineMethod({
  name: 'contacts.create',
  effect: 'create',
  params: z.object({ account_id: z.string(), group_ids: z.array(z.string()).optional(), fields: cardFields }),
  result: saved,
});

/** Fetches the card, saves a changed mutable copy, then fetches it again. */
export const updateCard = defineMethod({
  name: 'contacts.update',
  effect: 'update',
  params: z.object({ id: z.string(), unify, fields: cardFields }),
  result: saved,
});

export const deleteCard = defineMethod({
  name: 'contacts.delete',
  effect: 'destroy',
  params: z.object({ id: z.string(), unify }),
  result: z.object({}),
});

const script: Script = {
  target: { name: 'Contacts', bundleId: 'com.apple.AddressBook' },
  language: 'JavaScript',
  file: new URL('./contacts.osa.js', import.meta.url),
};

const note = z.object({ note: z.string() });

/** `id` is that of an underlying card: scripting does not know a unified one. */
export const getNote = defineMethod({
  name: 'contacts.get_note',
  effect: 'read',
  params: z.object({ id: z.string() }),
  result: note,
  script,
});

export const setNote = defineMethod({
  name: 'contacts.set_note',
  effect: 'update',
  params: note.extend({ id: z.string() }),
  result: note,
  script,
});

export const methods = [
  listAccounts,
  contactsRevision,
  listCards,
  listGroups,
  createCard,
  updateCard,
  deleteCard,
  getNote,
  setNote,
];
