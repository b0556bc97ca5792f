import { type Attachment, type Document, fromMarkdown, line, OBJECT_MARK } from '@bite/app-notes/formats';
import { DAY_MS } from '@bite/kit/dates';
import type { Mac } from '../app.ts';
import { cast, story } from '../cast.ts';
import { MailAccount } from './accounts.ts';
import type { StoreWriter } from './store.ts';

const INLINE = 'com.apple.notes.inlinetextattachment';

const photo = (name: string): Attachment => ({ kind: 'image', name, type: 'public.png' });
const tag = (name: string): Attachment => ({ kind: 'tag', name, type: `${INLINE}.hashtag` });

/** Markdown, and then a line for each attachment. */
const note = (markdown: string, ...attachments: Attachment[]): Document => [
  ...fromMarkdown(markdown),
  ...attachments.map((attachment) => ({ ...line('body', ''), spans: [{ text: OBJECT_MARK, marks: {}, attachment }] })),
];

const daysAgo = (days: number): number => Date.now() - days * DAY_MS;

const { trip, project, roof } = story;

const TRIP = `# ${trip.city} trip
Booking ${trip.booking}, with ${cast.partner.givenName}. [Tram map](https://transit.example/lisbon/map)

## To do
- [x] Book flights
- [ ] Renew passport
- [ ] Reserve a table in Alfama
  - [ ] Ask ${cast.friend.givenName} which one`;

const REVIEW = `# ${project} review notes
With ${cast.london.name} and ${cast.newYork.name}.

## Decisions
1. Ship the beta **before** the trade fair
2. ${cast.designer.name} redraws the onboarding

> Latency is the feature, says ${cast.london.givenName}.

| Owner | Task |
| - | - |
| ${cast.london.givenName} | Load test |
| ${cast.newYork.givenName} | Pricing sheet |`;

export function seedStore(store: StoreWriter, mac: Mac): void {
  // The default account is not the first.
  const local = store.addAccount('On My Mac');
  const cloud = store.addAccount('iCloud');
  const notes = store.addFolder('Notes', cloud);
  const work = store.addFolder('Work', cloud);
  const meetings = store.addFolder('Meetings', cloud, work);
  const travel = store.addFolder('Travel', cloud);
  const health = store.addFolder('Health', cloud);
  const trash = store.addFolder('Recently Deleted', cloud, undefined, 1);
  const localNotes = store.addFolder('Notes', local);
  store.addFolder('Archive', cloud);
  store.addFolder('Tagged', cloud, undefined, 3);
  store.addFolder('Recently Deleted', local, undefined, 1);

  const everyday: [folder: string, days: number, document: Document][] = [
    [travel, 2, note(TRIP, photo('tram.png'), photo('miradouro.png'), tag('#travel'))],
    [meetings, 7, note(REVIEW, tag('#aurora'))],
    [
      meetings,
      12,
      note(`# 1:1 with ${cast.manager.name}\n- Budget für das nächste Quartal\n- Hiring plan for ${project}`),
    ],
    [work, 20, note(`# ${cast.customer.organization}\n${cast.customer.name}さんと東京で打ち合わせ。見積書を送る。`)],
    [work, 45, note('# Release steps\n```\ngit tag v2.1\nmake publish\n```')],
    [notes, 1, note('# Groceries\n- Oat milk\n- Crème fraîche\n- Coffee')],
    [
      notes,
      4,
      note(`# Roof repair\n${cast.roofer.name} quoted ${roof.quote}. Ask about the *gutters* and the skylight.`),
    ],
    [
      health,
      9,
      note(`# Questions for Dr ${cast.doctor.familyName}\nCholesterol results from ${cast.doctor.organization}.`),
    ],
    [localNotes, 200, note(`# Tortilla recipe\nFrom ${cast.mother.givenName}: six eggs, four potatoes, one onion.`)],
    [trash, 15, note('# Old packing list\nSnorkel and flippers.')],
  ];
  for (const [folder, days, document] of everyday) store.addNote(folder, document, daysAgo(days));

  const secret = note('# Safe combination\nTurn left to seventeen.');
  const locked = store.addNote(notes, secret, daysAgo(90));
  store.lock(locked);
  mac.collection<Document>('unlocked').put(locked, secret);
  store.purge(store.addNote(trash, note('# Purged draft\nAwaiting clean-up.'), daysAgo(60)));
}

export function seedMailAccount(account: MailAccount): void {
  const notes = account.addFolder('Notes', MailAccount.id);
  account.addNote(notes, note(`# Gift ideas\nA telescope for ${cast.brother.givenName}.`), daysAgo(30));
  account.addNote(notes, note('# Books to read\n- The Dispossessed\n- Piranesi'), daysAgo(300));
}
