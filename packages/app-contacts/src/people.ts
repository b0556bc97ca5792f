// What other apps learn from Contacts. Their reads never raise its prompt, and never fail for want of it.
import { setTimeout as pause } from 'node:timers/promises';
import type { Person, ReadContext } from '@bite/host';
import { handlesOf, nameOf } from './card.ts';
import { type Directory, type Entry, loadDirectory } from './directory.ts';

/** Names are a courtesy: a read of another app waits no longer for them. */
const NAMES_WAIT_MS = 3000;

const quietly = (context: ReadContext): Promise<Directory | undefined> =>
  loadDirectory(context.as('contacts'), { prompt: false }).catch(() => undefined);

const toPerson = ({ card }: Entry): Person => ({ id: card.id, name: nameOf(card), handles: handlesOf(card) });

/** Only the best kind of match counts: "Sam" means the Sams, not also Samantha and sam@example.com. */
export async function findPeople(text: string, context: ReadContext): Promise<Person[] | undefined> {
  const directory = await quietly(context);
  if (!directory) return undefined;
  const me = text.trim().toLowerCase() === 'me' ? directory.byId.get(directory.meId ?? '') : undefined;
  if (me) return [toPerson(me)];
  const { matchEntries, ownersOf, RANK } = await import('./match.ts');
  // Part of an address or a number is somebody else's.
  if (text.includes('@') || !/\p{L}/u.test(text)) return ownersOf(directory, text).map(toPerson);
  const found = matchEntries(directory, text).map(({ item, rank }) => ({
    item,
    rank: /\s/.test(text.trim()) ? rank : Math.max(rank, RANK.words),
  }));
  const best = found.reduce((lowest, { rank }) => Math.min(lowest, rank), RANK.inDetails);
  return found.filter(({ rank }) => rank === best).map(({ item }) => toPerson(item));
}

export async function nameHandles(
  handles: readonly string[],
  context: ReadContext,
): Promise<ReadonlyMap<string, string> | undefined> {
  if (handles.length === 0) return new Map();
  const directory = await Promise.race([quietly(context), pause(NAMES_WAIT_MS, undefined, { ref: false })]);
  if (!directory) return undefined;
  const { ownersOf } = await import('./match.ts');
  return new Map(
    handles.flatMap((handle) => {
      // A landline can be on the cards of a whole household.
      const names = new Set(ownersOf(directory, handle).map(({ card }) => nameOf(card)));
      return names.size > 0 ? [[handle, [...names].join(' or ')]] : [];
    }),
  );
}
