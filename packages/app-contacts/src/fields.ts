import { isDeepStrictEqual } from 'node:util';
import { dateInput, z } from '@bite/host';
import { checkLength, invalid, present } from '@bite/kit/edits';
import { postalAddress } from './card.ts';
import { fromAppleLabel, toAppleLabel } from './labels.ts';
import type { Address, Card, CardFields, Labelled } from './methods.ts';

const MOST_CHARACTERS = 2000;
const MOST_NOTE = 200_000;
const MOST_ENTRIES = 200;

const TEXTS = ['first', 'middle', 'last', 'nickname', 'org', 'department', 'job_title'] as const;
const LISTS = ['emails', 'phones', 'urls'] as const;
export const CLEARABLE = [...TEXTS, ...LISTS, 'addresses', 'birthday', 'note'] as const;

const text = z.string().optional();
const asShown = z.strictObject({ label: text, value: z.string() });

/** An entry is text, but the form in which results show it is taken too. */
const entries = z
  .array(
    z.preprocess((entry) => {
      const shown = asShown.safeParse(entry).data;
      if (shown) return `${shown.label ?? ''}=${shown.value}`;
      return Number.isSafeInteger(entry) ? String(entry) : entry;
    }, z.string()),
  )
  .optional();

/** The parameters that a create and an update share. */
export const cardInput = z.object({
  first: text,
  middle: text,
  last: text,
  nickname: text,
  org: text,
  department: text,
  job_title: text,
  emails: entries,
  phones: entries,
  urls: entries,
  addresses: z.array(postalAddress.strict()).optional(),
  birthday: text.describe('YYYY-MM-DD or --MM-DD'),
  note: text,
});
type CardInput = z.output<typeof cardInput>;

export const CLI_ALIASES = { emails: 'email', phones: 'phone', urls: 'url', addresses: 'address' };

const LOOKS_RIGHT = { emails: /^[^\s@:]+@[^\s@]+$/, phones: /^[^:\p{Nd}]*\p{Nd}/u, urls: /\S/ };

/** `label=value`. What looks like the beginning of a URL or an address is no label. */
const LABELLED = /^(?![\w.-]+\.\w+\/)([^=:?@]*)=(.*)$/s;

/** A value that the card already has keeps its label unless it is given another, and is taken as it is. */
function toEntry(list: (typeof LISTS)[number], entry: string, current: readonly Labelled[]): Labelled {
  checkLength(list, entry, MOST_CHARACTERS);
  // Accounts bring labels that could not be typed, and Apple's own are shown as plain words.
  const same = current.find(({ label, value }) => entry === `${fromAppleLabel(label) ?? ''}=${value}`);
  if (same) return same;
  const [, label, rest = entry] = LABELLED.exec(entry) ?? [];
  const value = rest.trim();
  const old = current.find((one) => one.value === value);
  if (!old && !LOOKS_RIGHT[list].test(value)) {
    throw invalid(`${list} has "${value}", which does not belong there.`, 'Give the bare value, or label=value.');
  }
  return present({ label: label?.trim() ? toAppleLabel(label.trim()) : old?.label, value });
}

const withText = (parts: Address): Address => Object.fromEntries(Object.entries(parts).filter(([, part]) => part));

/** An address that the card already has keeps the parts that bite does not show. */
function toAddress(given: z.output<typeof postalAddress>, current: readonly Address[]): Address {
  for (const part of Object.values(given)) checkLength('addresses', part, MOST_CHARACTERS);
  const address = withText(given);
  if (Object.keys(address).every((name) => name === 'label')) throw invalid('addresses has an empty address.');
  const isSame = (old: Address): boolean =>
    isDeepStrictEqual(withText(postalAddress.parse({ ...old, label: fromAppleLabel(old.label) })), address);
  return current.find(isSame) ?? withText({ ...given, label: given.label && toAppleLabel(given.label) });
}

function toBirthday(given: string): string {
  const birthday = given.trim();
  // 2000 is a leap year, so that --02-29 passes.
  if (
    !birthday ||
    (/^(?:\d{4}|-)-\d\d-\d\d$/.test(birthday) && dateInput.safeParse(birthday.replace(/^-/, '2000')).success)
  ) {
    return birthday;
  }
  throw invalid(`birthday "${given}" is not a day like 1990-05-17, or --05-17 without a year.`);
}

export function toFields(input: CardInput, clear: readonly string[] = [], current?: Card): CardFields {
  checkLength('note', input.note, MOST_NOTE);
  const fields: CardFields = {};
  for (const name of TEXTS) {
    checkLength(name, input[name], MOST_CHARACTERS);
    fields[name] = clear.includes(name) ? '' : input[name]?.trim();
  }
  const tooLong = [...LISTS, 'addresses' as const].find((name) => (input[name]?.length ?? 0) > MOST_ENTRIES);
  if (tooLong) throw invalid(`${tooLong} takes at most ${MOST_ENTRIES} entries.`);
  for (const name of LISTS) {
    fields[name] = clear.includes(name) ? [] : input[name]?.map((entry) => toEntry(name, entry, current?.[name] ?? []));
  }
  fields.addresses = clear.includes('addresses')
    ? []
    : input.addresses?.map((one) => toAddress(one, current?.addresses ?? []));
  fields.birthday = clear.includes('birthday') ? '' : input.birthday && toBirthday(input.birthday);
  return present(fields);
}

const BLANK: Required<CardFields> = {
  company: false,
  prefix: '',
  first: '',
  middle: '',
  last: '',
  suffix: '',
  nickname: '',
  org: '',
  department: '',
  job_title: '',
  emails: [],
  phones: [],
  urls: [],
  addresses: [],
  birthday: '',
};

/** The fields that would make the card again, with what it lacks as the value that clears. */
export const stateOf = ({ id: _id, extras: _extras, ...fields }: Card): CardFields => ({ ...BLANK, ...fields });
