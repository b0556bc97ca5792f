import { isDeepStrictEqual } from 'node:util';
import { BiteError, type ReadContext, type WriteContext } from '@bite/host';
import { changedSince, differing } from '@bite/kit/edits';
import { stateOf } from './fields.ts';
import { type Card, type CardFields, listCards, updateCard } from './methods.ts';
import { readNote, writeNote } from './note.ts';
import { loadAccounts } from './places.ts';

/** A card as it was read or saved. It has a note only where the write concerns the note. */
export interface Snapshot {
  card: Card;
  note?: string;
  unify: boolean;
}

export interface Saved extends Snapshot {
  /** What did not take, and why. */
  warning?: string;
}

export async function readCard(context: ReadContext, { card, unify }: Snapshot): Promise<Card | undefined> {
  return (await context.call(listCards, { ids: [card.id], unify })).cards[0];
}

/** Throws `conflict` if the card is no longer what it was, or if a write to it could now reach a hidden account. */
export async function checkUnchanged(context: ReadContext, was: Snapshot): Promise<void> {
  const { unify } = await loadAccounts(context);
  const card = await readCard(context, { ...was, unify: unify && was.unify });
  const same = card && isDeepStrictEqual([stateOf(card), card.extras], [stateOf(was.card), was.card.extras]);
  if (!same || (was.note !== undefined && (await readNote(context, card.id)) !== was.note))
    throw changedSince('The contact');
}

/** On a card that has a note, a save can fail and still apply in part. What counts is what is read back. */
async function saveFields(context: WriteContext, before: Snapshot, fields: CardFields): Promise<Saved> {
  if (Object.keys(fields).length === 0) return before;
  try {
    return { ...before, ...(await context.call(updateCard, { id: before.card.id, unify: before.unify, fields })) };
  } catch (thrown) {
    const error = BiteError.from(thrown);
    const card = error.code === 'save_failed' ? await readCard(context, before) : undefined;
    if (!card) throw error;
    if (isDeepStrictEqual(stateOf(card), stateOf(before.card))) {
      throw new BiteError(error.code, `Nothing was saved: ${error.message}`, {
        fix: 'macOS can refuse to save a card that has a note. Make this change in the Contacts app.',
      });
    }
    const missed = Object.keys(differing(fields, stateOf(card)));
    return {
      ...before,
      card,
      warning: missed.length > 0 ? `Not saved: ${missed.join(', ')}. ${error.message}` : undefined,
    };
  }
}

/** Once the card itself is saved, a note that fails is reported beside it: an error would invite a repeat. */
export async function saveNote(context: WriteContext, saved: Saved, note: string | undefined): Promise<Saved> {
  if (note === undefined || note === (saved.note ?? '')) return saved;
  try {
    return { ...saved, note: await writeNote(context, saved.card.id, note) };
  } catch (thrown) {
    const { message, fix, outcomeUnknown } = BiteError.from(thrown);
    const verdict = outcomeUnknown ? 'The note may not have been saved.' : 'The note was not saved.';
    return { ...saved, warning: [saved.warning, verdict, message, fix].filter(Boolean).join(' ') };
  }
}

export interface Update {
  before: Snapshot;
  fields: CardFields;
  note?: string;
}

export async function saveUpdate({ before, fields, note }: Update, context: WriteContext): Promise<Saved> {
  await checkUnchanged(context, before);
  const onlyNote = Object.keys(fields).length === 0 && note !== undefined;
  if (onlyNote) return { ...before, note: await writeNote(context, before.card.id, note) };
  return saveNote(context, await saveFields(context, before, fields), note);
}
