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
  /** For each entry in turn, the digits of its numbers, with a space between numbers. */
  digits: string[];
  /** Of the handles asked for so far that resemble a card's. Messages asks for the same ones again and again. */
  owners: Map<string, Entry[]>;
}

const indexes = new WeakMap<readonly Entry[], Handles>();

const tailOf = (handle: string): string =>
  handle.includes('@') ? handle.trim().toLowerCase() : digitsOf(handle).slice(-TAIL_DIGITS);

function handlesIn({ entries }: Directory): Handles {
  const known = indexes.get(entries);
  if (known) return known;
  const handles: Handles = { byTail: new Map(), digits: [], owners: new Map() };
  for (const entry of entries) {
    for (const handle of handlesOf(entry.card)) {
      const tail = tailOf(handle);
      const owners = handles.byTail.get(tail);
      if (owners) owners.push({ entry, handle });
      else handles.byTail.set(tail, [{ entry, handle }]);
    }
    handles.digits.push(entry.card.phones?.map(({ value }) => digitsOf(value)).join(' ') ?? '');
  }
  indexes.set(entries, handles);
  return handles;
}

/** The cards that have this very address, or this number in any format. */
export function ownersOf(directory: Directory, handle: string): Entry[] {
  const { byTail, owners } = handlesIn(directory);
  const candidates = byTail.get(tailOf(handle));
  if (candidates && !owners.has(handle)) {
    const same = candidates.filter((candidate) => handle.includes('@') || samePhone(candidate.handle, handle));
    owners.set(handle, [...new Set(same.map(({ entry }) => entry))]);
  }
  return owners.get(handle) ?? [];
}

/** Lower is better. */
export const RANK = { whole: 0, words: 1, beginnings: 2, inName: 3, inDetails: 4 };

/** Ranks the cards that have every one of the words. */
function textRanker(name: string, words: readonly string[]): (entry: Entry) => number | undefined {
  const [whole, beginnings] = [words.map((word) => ` ${word} `), words.map((word) => ` ${word}`)];
  const hasAll = (text: string, parts: readonly string[]): boolean => parts.every((part) => text.includes(part));
  return (entry) => {
    if (!hasAll(entry.text, words)) return undefined;
    if (entry.name === name) return RANK.whole;
    if (!hasAll(entry.names, words)) return RANK.inDetails;
    if (!hasAll(entry.names, beginnings)) return RANK.inName;
    return hasAll(entry.names, whole) ? RANK.words : RANK.beginnings;
  };
}

/** Every word of the query must be somewhere on the card. Digits also match a number, or part of one. */
export function matchEntries(directory: Directory, text: string): Ranked<Entry>[] {
  const query = fold(text).trim().replace(/\s+/g, ' ');
  const words = query.split(/[ ,-]+/).filter(Boolean);
  const typed = phoneKey(text) && digitsOf(text);
  const isHandle = Boolean(typed) || query.includes('@');
  // The groups of a number are not words: "555 0123" must not find a street number and a postcode.
  const rankByText = textRanker(query, isHandle ? [words.join(' ')] : words);
  const owners = new Set(isHandle ? ownersOf(directory, text) : []);
  const digits = typed ? handlesIn(directory).digits : [];
  const found: Ranked<Entry>[] = [];
  directory.entries.forEach((entry, at) => {
    const partly = typed && digits[at]?.includes(typed) ? RANK.inName : rankByText(entry);
    const rank = owners.has(entry) ? RANK.whole : partly;
    if (rank !== undefined) found.push({ item: entry, rank, key: entry.key });
  });
  return found;
}
