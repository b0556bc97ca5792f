// Finds cards by name, address or number. Loads the phone library: reach this module by `await import()`.
import { fold } from '@bite/kit/fold';
import type { Ranked } from '@bite/kit/page';
import { digitsOf, phoneKey, samePhone } from '@bite/kit/phone';
import { handlesOf } from './card.ts';
import type { Directory, Entry } from './directory.ts';

/** Every way of writing a number ends in the same digits, and reading those costs less than parsing it. */
const TAIL_DIGITS = 6;

interface Handles {
  byTail: Map<string, { entry: Entry; handle: string }[]>;
  /** The digits of all of an entry's numbers, with a space between numbers. */
  digits: Map<Entry, string>;
}

const indexes = new WeakMap<readonly Entry[], Handles>();

const tailOf = (handle: string): string =>
  handle.includes('@') ? handle.trim().toLowerCase() : digitsOf(handle).slice(-TAIL_DIGITS);

function handlesIn({ entries }: Directory): Handles {
  const known = indexes.get(entries);
  if (known) return known;
  const handles: Handles = { byTail: new Map(), digits: new Map() };
  for (const entry of entries) {
    for (const handle of handlesOf(entry.card)) {
      const tail = tailOf(handle);
      const owners = handles.byTail.get(tail);
      if (owners) owners.push({ entry, handle });
      else handles.byTail.set(tail, [{ entry, handle }]);
    }
    handles.digits.set(entry, entry.card.phones?.map(({ value }) => digitsOf(value)).join(' ') ?? '');
  }
  indexes.set(entries, handles);
  return handles;
}

/** The cards that have this very address, or this number in any format. */
export function ownersOf(directory: Directory, handle: string): Entry[] {
  const candidates = handlesIn(directory).byTail.get(tailOf(handle)) ?? [];
  const owners = candidates.filter((candidate) => handle.includes('@') || samePhone(candidate.handle, handle));
  return [...new Set(owners.map(({ entry }) => entry))];
}

/** Lower is better. */
export const RANK = { whole: 0, words: 1, beginnings: 2, inName: 3, inDetails: 4 };

function rankByText({ name, names, details }: Entry, query: string, words: readonly string[]): number | undefined {
  if (!words.every((word) => names.includes(word) || details.includes(word))) return undefined;
  if (name === query) return RANK.whole;
  if (!words.every((word) => names.includes(word))) return RANK.inDetails;
  const spaced = ` ${names.replaceAll('-', ' ')} `;
  if (words.every((word) => spaced.includes(` ${word} `))) return RANK.words;
  return words.every((word) => spaced.includes(` ${word}`)) ? RANK.beginnings : RANK.inName;
}

/** Every word of the query must be somewhere on the card. Digits also match a number, or part of one. */
export function matchEntries(directory: Directory, text: string): Ranked<Entry>[] {
  const query = fold(text).trim().replace(/\s+/g, ' ');
  const words = query.split(/[\s,]+/).filter(Boolean);
  const number = phoneKey(text);
  const owners = new Set(number || query.includes('@') ? ownersOf(directory, text) : []);
  const typed = number && digitsOf(text);
  const digits = number ? handlesIn(directory).digits : undefined;
  const found: Ranked<Entry>[] = [];
  for (const entry of directory.entries) {
    const inNumber = typed && digits?.get(entry)?.includes(typed);
    // The groups of a number are not words: "555 0123" must not find a street number and a postcode.
    const byText = inNumber ? RANK.inName : rankByText(entry, query, number ? [query] : words);
    const rank = owners.has(entry) ? RANK.whole : byText;
    if (rank !== undefined) found.push({ item: entry, rank, key: `${entry.name}\n${entry.card.id}` });
  }
  return found;
}
