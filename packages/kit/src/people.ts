import { BiteError, nameKey, type Person, type ReadContext } from '@bite/host';

const MOST_CANDIDATES = 10;

export const hasName = (person: Person, name: string): boolean => nameKey(person.name) === nameKey(name);

/** The contacts that a name, an address or a number could mean. Those with exactly that name shut out the others. */
export async function peopleCalled(who: string, context: ReadContext): Promise<Person[]> {
  const people = (await context.host.hooks.findPeople.promise(who, context)) ?? [];
  const exactly = people.filter((person) => hasName(person, who));
  return exactly.length > 0 ? exactly : people;
}

export function ambiguousPerson(who: string, people: readonly Person[]): BiteError {
  const listed = people
    .slice(0, MOST_CANDIDATES)
    .map(({ name, id, handles }) => `${name} (${handles[0] ?? `id ${id}`})`);
  return new BiteError('ambiguous', `"${who}" could be ${people.length} people: ${listed.join(', ')}.`, {
    fix: 'Give the full name, an address or a number.',
  });
}

/** An address or a number, and so no name. */
export const isHandle = (who: string): boolean => who.includes('@') || !/\p{L}/u.test(who);

/** Takes the handle out of `Name <handle>`, which is how results show one, and out of a link. */
export const bareHandle = (text: string): string =>
  (/<([^<>]+)>$/.exec(text.trim())?.[1] ?? text).trim().replace(/^(?:mailto|imessage|sms|tel):(?:\/\/)?/i, '');
