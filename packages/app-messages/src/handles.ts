import { nameKey, type Person, type ReadContext } from '@bite/host';

export const isEmail = (text: string): boolean => /^[^\s@<>;,]+@[^\s@<>;,.]+(?:\.[^\s@<>;,.]+)+$/.test(text);

/** Takes the handle out of `Name <handle>`, which is how results show one, and out of a link. */
export const bareHandle = (text: string): string =>
  (/<([^<>]+)>$/.exec(text.trim())?.[1] ?? text).trim().replace(/^(?:mailto|imessage|sms|tel):(?:\/\/)?/i, '');

/** Tells whether a stored handle is one of these numbers or addresses, however they are written. */
export async function handleMatcher(wanted: readonly string[]): Promise<(handle: string) => boolean> {
  const exact = new Set(wanted.map(nameKey));
  const numbers = wanted.filter((text) => !isEmail(text) && /\p{Nd}/u.test(text));
  if (numbers.length === 0) return (handle) => exact.has(nameKey(handle));
  const { phoneKey, samePhone } = await import('@bite/kit/phone');
  const keyed = numbers.flatMap((number) => {
    const key = phoneKey(number);
    return key ? [{ number, key }] : [];
  });
  // Stored numbers are plain digits, so their ending spares parsing thousands of them.
  return (handle) =>
    exact.has(nameKey(handle)) ||
    keyed.some(({ number, key }) => handle.replace(/\D/g, '').endsWith(key) && samePhone(number, handle));
}

/** The contacts that a name could mean. Those who have exactly that name shut out the others. */
export async function peopleCalled(name: string, context: ReadContext): Promise<Person[]> {
  const people = (await context.host.hooks.findPeople.promise(name, context)) ?? [];
  const exactly = people.filter((person) => hasName(person, name));
  return exactly.length > 0 ? exactly : people;
}

export const hasName = (person: Person, name: string): boolean => nameKey(person.name) === nameKey(name);
