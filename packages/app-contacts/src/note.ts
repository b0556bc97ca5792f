// Only Apple's own apps may touch a card's note through the framework, so it goes through the Contacts app.
import type { ReadContext, WriteContext } from '@bite/host';
import { getNote, listCards, setNote } from './methods.ts';

/** Every id has it in the app, but not in the framework. */
const SUFFIX = ':ABPerson';

/** Scripting knows only the cards that underlie a unified one. The note is that of the first. */
async function scriptingId(context: ReadContext, id: string): Promise<string> {
  const ids = (await context.call(listCards, { ids: [id], unify: false })).cards.map((card) => card.id).sort();
  const own = ids.includes(id) ? id : (ids[0] ?? id);
  return own.endsWith(SUFFIX) ? own : own + SUFFIX;
}

export const readNote = async (context: ReadContext, id: string): Promise<string> =>
  (await context.call(getNote, { id: await scriptingId(context, id) })).note;

/** Gives the note as Contacts has it afterwards. */
export const writeNote = async (context: WriteContext, id: string, note: string): Promise<string> =>
  (await context.call(setNote, { id: await scriptingId(context, id), note })).note;
