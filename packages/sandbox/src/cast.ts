// The made-up user and the people around them. Every sandbox app draws on this one cast, so that a
// meeting's attendee has a card in Contacts, threads in Mail and a chat in Messages.

export interface Person {
  readonly givenName: string;
  readonly familyName: string;
  /** As it appears in a From header or an attendee list. */
  readonly name: string;
  /** The address used most comes first. */
  readonly emails: readonly [string, ...string[]];
  /** In E.164 form, the mobile first. */
  readonly phones: readonly [string, ...string[]];
  readonly organization?: string;
  readonly jobTitle?: string;
  readonly timeZone?: string;
}

type Details = Omit<Person, 'givenName' | 'familyName' | 'name'> & { name?: string };

const person = (givenName: string, familyName: string, details: Details): Person => ({
  givenName,
  familyName,
  name: `${givenName} ${familyName}`,
  ...details,
});

const EMPLOYER = 'Nordlicht Systeme';

/** The user's address in each mail account. `alias` is a second address of the personal account. */
export const myAddresses = {
  personal: 'alex.rivera@icloud.example',
  alias: 'alex@rivera.example',
  gmail: 'alex.rivera@gmail.example',
  work: 'a.rivera@nordlicht.example',
} as const;

export const me = person('Alex', 'Rivera', {
  emails: [myAddresses.personal, myAddresses.alias, myAddresses.gmail, myAddresses.work],
  phones: ['+14155550100'],
  organization: EMPLOYER,
  jobTitle: 'Product Manager',
});

export const cast = {
  partner: person('Sam', 'Rivera', { emails: ['sam@rivera.example'], phones: ['+14155550101'] }),
  mother: person('Inés', 'Rivera', { emails: ['ines.rivera@example.net'], phones: ['+15055550102'] }),
  brother: person('Mateo', 'Rivera', { emails: ['mateo.rivera@example.net'], phones: ['+15035550103'] }),
  roofer: person('Dale', 'Kowalski', {
    emails: ['dale@summitroofing.example', 'dale.kowalski@example.com'],
    phones: ['+14155550110', '+14155550111'],
    organization: 'Summit Roofing',
    jobTitle: 'Roofing Contractor',
  }),
  london: person('Priya', 'Natarajan', {
    emails: ['p.natarajan@nordlicht.example', 'priya.n@example.org'],
    phones: ['+442079460120'],
    organization: EMPLOYER,
    jobTitle: 'Engineering Lead',
    timeZone: 'Europe/London',
  }),
  newYork: person('Marcus', 'Bell', {
    emails: ['m.bell@nordlicht.example'],
    phones: ['+12125550121'],
    organization: EMPLOYER,
    jobTitle: 'Head of Sales',
    timeZone: 'America/New_York',
  }),
  manager: person('Jürgen', 'Weiß', {
    emails: ['j.weiss@nordlicht.example'],
    phones: ['+12125550122'],
    organization: EMPLOYER,
    jobTitle: 'Geschäftsführer',
    timeZone: 'Europe/Berlin',
  }),
  designer: person('Zoë', 'Lefèvre', {
    emails: ['z.lefevre@nordlicht.example'],
    phones: ['+15145550123'],
    organization: EMPLOYER,
    jobTitle: 'Designer',
    timeZone: 'America/Toronto',
  }),
  customer: person('由紀', '田中', {
    name: '田中 由紀',
    emails: ['yuki.tanaka@sakura-trading.example'],
    phones: ['+18085550130'],
    organization: 'さくら商事',
    timeZone: 'Asia/Tokyo',
  }),
  supplier: person('伟', '王', {
    name: '王伟',
    emails: ['wang.wei@lotus-parts.example'],
    phones: ['+16045550131'],
    organization: 'Lotus Parts',
    timeZone: 'Asia/Shanghai',
  }),
  doctor: person('Amara', 'Okafor', {
    emails: ['dr.okafor@baysideclinic.example', 'frontdesk@baysideclinic.example'],
    phones: ['+14155550140'],
    organization: 'Bayside Clinic',
    jobTitle: 'Physician',
  }),
  accountant: person('Siobhán', "O'Brien", {
    emails: ['siobhan@obrien-tax.example'],
    phones: ['+14155550150'],
    organization: "O'Brien Tax",
    jobTitle: 'Accountant',
  }),
  friend: person('José', 'Núñez', { emails: ['jose.nunez@example.com'], phones: ['+15105550160'] }),
  // Shares a given name with the partner, so that "Sam" alone is ambiguous.
  neighbour: person('Sam', 'Whitaker', { emails: ['sam.whitaker@example.org'], phones: ['+14155550161'] }),
} as const satisfies Record<string, Person>;

/** What the apps' stories agree on. Days count from today. */
export const story = {
  roof: { quote: '$8,450', startsInDays: 12 },
  trip: { city: 'Lisbon', timeZone: 'Europe/Lisbon', leavesInDays: 21, returnsInDays: 28, booking: 'QX7K2M' },
  /** The work project, reviewed today at 2 pm with the colleagues in London and New York. */
  project: 'Aurora',
} as const;
