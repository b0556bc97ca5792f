import { BiteError, nameKey, type ReadContext } from '@bite/host';
import { ambiguousPerson } from '@bite/kit/people';
import { phoneKey } from '@bite/kit/phone';
import { type Clause, term } from '../text/query.ts';
import { handleTerm, nameTerms } from '../text/terms.ts';

const anyHandle = (handles: readonly string[]): Clause[] => [{ anyOf: handles.map(handleTerm).map(term) }];

/** Matches the items that someone took part in: by all of a contact's addresses and numbers, or else by what was given. */
export async function personClauses(who: string, context: ReadContext): Promise<{ clauses: Clause[]; note?: string }> {
  const isHandle = who.includes('@') || phoneKey(who) !== undefined;
  let why = 'No contact is';
  const people = await context.host.hooks.findPeople.promise(who, context).catch(() => {
    why = 'Contacts could not be read to see who is';
    return undefined;
  });
  const exact = people?.filter(({ name }) => nameKey(name) === nameKey(who)) ?? [];
  const [person, ...others] = exact.length > 0 ? exact : (people ?? []);
  // Some apps know a person only by name.
  if (person && others.length === 0)
    return { clauses: anyHandle([...person.handles, person.name, ...(isHandle ? [who] : [])]) };
  if (isHandle) return { clauses: anyHandle([who]) };
  if (person) throw ambiguousPerson(who, [person, ...others]);
  const clauses = nameTerms(who).map((word) => ({ anyOf: [term(word)] }));
  if (clauses.length === 0) throw new BiteError('invalid_params', 'person must be a name, an address or a number.');
  return { clauses, note: `${why} called "${who}", so the name was matched as people wrote it.` };
}
