import { BiteError, type Person, type ReadContext, z } from '@bite/host';
import { addDays, formatDay, startOf } from '@bite/kit/dates';
import { ambiguousPerson, bareHandle, isHandle, peopleCalled } from '@bite/kit/people';
import { type Mail, searchEvents, searchMail } from './apps.ts';
import { shortened } from './budget.ts';
import { type App, consult } from './consult.ts';
import type { Dossier } from './person.ts';
import { chatRow, noteRow, textRow } from './shapes.ts';

/** What is known of someone, who may have no card. */
interface Subject {
  name?: string;
  emails: string[];
  handles: string[];
}

const DAYS_BACK = 90;
const DAYS_AHEAD = 60;
const MOST_CHARACTERS = 300;

/** The first of each key. */
function distinct<T>(rows: readonly T[], keyOf: (row: T) => string): T[] {
  const seen = new Set<string>();
  return rows.filter((row) => !seen.has(keyOf(row)) && seen.add(keyOf(row)));
}

const byId = ({ id }: { id: string }): string => id;
const gather = async <In, Out>(inputs: readonly In[], read: (input: In) => Promise<Out[]>): Promise<Out[]> =>
  (await Promise.all(inputs.map(read))).flat();

/** Mail's filters match part of an address, and joann@example.com is not ann@example.com. */
function isSomeoneElses(mail: Mail, field: 'from' | 'to', address: string): boolean {
  const near = [mail[field] ?? []]
    .flat()
    .map((one) => bareHandle(one).toLowerCase())
    .filter((one) => one.includes(address));
  return near.length > 0 && !near.includes(address);
}

async function readMail(app: App, { name, emails }: Subject, limit: number): Promise<Dossier['mail']> {
  const wanted = emails.length > 0 ? emails : name ? [name] : [];
  const searches = wanted.flatMap((who) => (['from', 'to'] as const).map((field) => ({ field, who })));
  const found = await gather(searches, async ({ field, who }) => {
    const { messages } = await searchMail(app, { [field]: who, limit: 2 * limit, skip_count: true });
    return messages.filter((mail) => who === name || !isSomeoneElses(mail, field, who));
  });
  return distinct(found, byId)
    .sort((a, b) => Date.parse(b.date) - Date.parse(a.date))
    .slice(0, limit);
}

const chatPage = z.object({
  chats: z.array(chatRow.extend({ participants: z.array(z.string()) })),
  note: z.string().optional(),
});

async function readTexts(app: App, { handles }: Subject, limit: number): Promise<Pick<Dossier, 'chats' | 'messages'>> {
  if (handles.length === 0) {
    app.qualify({ missing: 'Chats are found by number or address, and none is known.' });
    return {};
  }
  const found = await gather(handles, async (person) => {
    const { chats, note } = await app.call('messages_chats_recent', { person, limit: 200 }, chatPage);
    // Without Full Disk Access there are chats, but no texts.
    if (note) app.qualify({ state: 'unavailable', missing: note });
    return chats;
  });
  const timeOf = (chat: (typeof found)[number]): number => Date.parse(chat.last_message?.time ?? '') || 0;
  const chats = distinct(found, byId).sort((a, b) => timeOf(b) - timeOf(a));
  const [handle] = chats.find((chat) => !chat.group && chat.last_message)?.participants ?? [];
  const history = z.object({ messages: z.array(textRow) });
  const { messages } = handle ? await app.call('messages_history', { chat_id: handle, limit }, history) : {};
  return { chats: chats.slice(0, limit), messages };
}

/** The nearest on each side of now. A series shows once on each, so that it does not fill the list. */
async function readMeetings(app: App, { name, emails }: Subject, limit: number): Promise<Dossier['meetings']> {
  const now = Date.now();
  const range = { from: addDays(formatDay(now), -DAYS_BACK), to: addDays(formatDay(now), DAYS_AHEAD) };
  const filters = [...emails.map((attendee) => ({ attendee })), ...(name ? [{ attendee: name }, { text: name }] : [])];
  const found = await gather(filters, (filter) => searchEvents(app, { ...range, ...filter }));
  const events = distinct(found, byId).sort((a, b) => startOf(a.start) - startOf(b.start));
  const nearest = (side: typeof events): typeof events => distinct(side, ({ title }) => title).slice(0, limit);
  const past = events.filter(({ start }) => startOf(start) < now);
  return [...nearest(past.toReversed()).reverse(), ...nearest(events.slice(past.length))];
}

async function readNotes(app: App, mentions: readonly string[], limit: number): Promise<Dossier['notes']> {
  const page = z.object({ notes: z.array(noteRow), incomplete: z.string().optional() });
  const found = await gather(mentions, async (mention) => {
    const { notes, incomplete } = await app.call(
      'notes_search',
      { text: `"${mention.replaceAll('"', ' ')}"`, limit: 50 },
      page,
    );
    if (incomplete) app.qualify({ missing: incomplete });
    return notes;
  });
  return distinct(found, byId)
    .sort((a, b) => Date.parse(b.updated) - Date.parse(a.updated))
    .slice(0, limit);
}

const card = z.object({ contact: z.looseObject({ id: z.string(), name: z.string(), first: z.string() }) });

async function readCard(
  app: App,
  person: Person | undefined,
  who: string,
): Promise<z.output<typeof card>['contact'] | undefined> {
  if (person) return (await app.call('contacts_get', { id: person.id }, card)).contact;
  // The hook finds nobody also when Contacts cannot be read. The tool says which it is.
  await app.call('contacts_search', { query: who, limit: 1 }, z.object({}));
  return undefined;
}

/** Notes mostly use a given name, which counts only while no other contact has it. */
async function mentionsOf(subject: Subject, first: string | undefined, context: ReadContext): Promise<string[]> {
  const isTelling = first && (await context.host.hooks.findPeople.promise(first, context))?.length === 1;
  return [...new Set([subject.name ?? [], isTelling ? first : [], subject.name ? [] : subject.handles].flat())];
}

async function identify(who: string, context: ReadContext): Promise<Person | undefined> {
  const people = await peopleCalled(who, context);
  if (people.length > 1) throw ambiguousPerson(who, people);
  return people[0];
}

export async function gatherPerson(query: string, limit: number, context: ReadContext): Promise<Dossier> {
  const who = bareHandle(query);
  if (!/[\p{L}\p{N}]/u.test(who))
    throw new BiteError('invalid_params', 'query must be a name, an address or a number.');
  let known = await identify(who, context);
  const contacts = await consult('contacts', context, (app) => readCard(app, known, who));
  // On first use, only that call has raised macOS's prompt.
  if (!known && contacts.coverage.state === 'live') {
    known = await identify(who, context);
    if (known) return gatherPerson(query, limit, context);
  }

  const handles = known?.handles ?? (isHandle(who) ? [who] : []);
  const emails = handles.filter((handle) => handle.includes('@')).map((email) => email.toLowerCase());
  const subject = { name: known?.name ?? (isHandle(who) ? undefined : who), emails, handles };
  const mentions = await mentionsOf(subject, contacts.found?.first, context);
  const apps = await Promise.all([
    consult('mail', context, (app) => readMail(app, subject, limit)),
    consult('messages', context, (app) => readTexts(app, subject, limit)),
    consult('calendar', context, (app) => readMeetings(app, subject, limit)),
    consult('notes', context, (app) => readNotes(app, mentions, limit)),
  ]);
  const [mail, texts, calendar, notes] = apps;
  return {
    contact: contacts.found,
    ...shortened({ mail: mail.found, ...texts.found, meetings: calendar.found, notes: notes.found }, MOST_CHARACTERS),
    coverage: [contacts, ...apps].map(({ coverage }) => coverage),
    note: known ? undefined : `No card was found for "${who}", so it was matched as people wrote it.`,
  };
}
