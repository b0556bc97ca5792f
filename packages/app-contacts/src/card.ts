import { z } from '@bite/host';
import { fromAppleLabel } from './labels.ts';
import type { Card, CardFields, Labelled } from './methods.ts';

const text = z.string().optional();
const labelled = z.array(z.object({ label: text, value: z.string() })).optional();

export const postalAddress = z.object({
  label: text,
  street: text,
  city: text,
  state: text,
  postal_code: text,
  country: text,
});

export const contactOutput = z.object({
  id: z.string(),
  name: z.string(),
  first: z.string(),
  last: z.string(),
  middle: text,
  nickname: text,
  org: text,
  department: text,
  job_title: text,
  emails: labelled,
  phones: labelled,
  urls: labelled,
  addresses: z.array(postalAddress).optional(),
  birthday: text,
  note: text,
});
export type Contact = z.output<typeof contactOutput>;

/** Chinese, Japanese and Korean names put the family name first, with no space. */
const FAMILY_FIRST = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]+$/u;

export function nameOf(card: CardFields): string {
  const { first = '', middle, last = '', org, nickname, emails, phones } = card;
  const personal = FAMILY_FIRST.test(last + first) ? last + first : [first, middle, last].filter(Boolean).join(' ');
  return (card.company && org) || personal || nickname || org || (emails?.[0] ?? phones?.[0])?.value || '';
}

export const handlesOf = ({ emails = [], phones = [] }: Card): string[] =>
  [...emails, ...phones].map(({ value }) => value);

const shown = <T extends Pick<Labelled, 'label'>>(list: T[] | undefined): T[] | undefined =>
  list?.length ? list.map((entry) => ({ ...entry, label: fromAppleLabel(entry.label) })) : undefined;

export const describeCard = (card: Card, note?: string): Contact => ({
  id: card.id,
  name: nameOf(card),
  first: card.first ?? '',
  last: card.last ?? '',
  middle: card.middle || undefined,
  nickname: card.nickname || undefined,
  org: card.org || undefined,
  department: card.department || undefined,
  job_title: card.job_title || undefined,
  emails: shown(card.emails),
  phones: shown(card.phones),
  urls: shown(card.urls),
  addresses: shown(card.addresses),
  birthday: card.birthday || undefined,
  note: note || undefined,
});
