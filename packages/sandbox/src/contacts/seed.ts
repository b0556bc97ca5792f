import type { CardFields } from '@bite/app-contacts/methods';
import type { Mac } from '../app.ts';
import { cast, me, type Person } from '../cast.ts';
import { dayFromToday } from '../items.ts';
import { Random } from '../random.ts';
import { ACCOUNTS, cardsOf, GROUPS, MY_CARD, type StoredCard } from './state.ts';

const LARGE_COUNT = 10_000;
const [HOME, WORK, MOBILE] = ['_$!<Home>!$_', '_$!<Work>!$_', '_$!<Mobile>!$_'];

/** People save numbers as they say them, not as Messages records them. */
const spoken = (number: string): string =>
  number.replace(/^\+1(\d{3})(\d{3})(\d{4})$/, '($1) $2-$3').replace(/^\+44(\d\d)(\d{4})(\d{4})$/, '+44 $1 $2 $3');

const fieldsOf = (person: Person): CardFields => ({
  first: person.givenName,
  last: person.familyName,
  org: person.organization,
  job_title: person.jobTitle,
  emails: person.emails.map((value, at) => ({
    label: person.organization && at === 0 && person !== me ? WORK : HOME,
    value,
  })),
  phones: person.phones.map((number, at) => ({ label: at === 0 ? MOBILE : WORK, value: spoken(number) })),
});

type Extra = Partial<Omit<StoredCard, 'card'>> & { card?: Partial<StoredCard['card']> };

function extras(): Record<keyof typeof cast, Extra> {
  const home = {
    label: HOME,
    street: '14 Alder Lane',
    city: 'Oakland',
    state: 'CA',
    postal_code: '94611',
    country_code: 'us',
  };
  const family = { group_ids: [GROUPS.family.id] };
  const work = { account_id: ACCOUNTS.work.id };
  const team = { ...work, group_ids: [GROUPS.team.id] };
  return {
    partner: { ...family, card: { birthday: '1989-08-14', addresses: [home], extras: ['photo', 'dates'] } },
    mother: { ...family, card: { nickname: 'Mamá', birthday: `--${dayFromToday(5).slice(5)}` } },
    brother: { ...family, card: { nickname: 'Teo' } },
    roofer: {
      group_ids: [GROUPS.house.id],
      note: 'Recommended by the neighbours.',
      card: { urls: [{ label: '_$!<HomePage>!$_', value: 'https://summitroofing.example' }] },
    },
    london: { ...team, card: { department: 'Engineering' } },
    newYork: team,
    manager: team,
    designer: team,
    customer: work,
    supplier: work,
    doctor: { card: { prefix: 'Dr.' } },
    accountant: { note: 'Wants receipts by the end of February.', savesInPart: true },
    friend: { card: { nickname: 'Pepe' } },
    neighbour: { group_ids: [GROUPS.house.id], card: { addresses: [{ ...home, street: '16 Alder Lane' }] } },
  };
}

function stranger(random: Random, number: number): CardFields {
  const syllables = (count: number): string =>
    Array.from({ length: count }, () => random.pick(['ka', 'mo', 'ri', 'len', 'sá', 'to', 'vi', 'nor', 'el', 'du']))
      .join('')
      .replace(/^./, (letter) => letter.toUpperCase());
  const phone = `+1${random.int(601, 799)}55501${String(random.int(0, 99)).padStart(2, '0')}`;
  return {
    first: syllables(2),
    last: syllables(3),
    org: `${syllables(2)} Ltd`,
    emails: [{ label: WORK, value: `contact${number}@example.com` }],
    phones: [{ label: MOBILE, value: random.chance(0.5) ? phone : spoken(phone) }],
  };
}

export function seed(mac: Mac): void {
  const random = new Random(7);
  const add = (fields: CardFields, extra: Extra = {}): void => {
    const card = { id: `${random.uuid()}:ABPerson`, ...fields, ...extra.card };
    cardsOf(mac).put(card.id, { account_id: ACCOUNTS.personal.id, ...extra, card });
  };
  add(fieldsOf(me), { card: { id: MY_CARD } });
  for (const [role, extra] of Object.entries(extras())) add(fieldsOf(cast[role as keyof typeof cast]), extra);
  add({ company: true, org: 'Café Niño', phones: [{ label: '_$!<Main>!$_', value: '415.555.0170' }] });
  for (let made = 0; made < (mac.size === 'large' ? LARGE_COUNT : 0); made++) add(stranger(random, made));
}
