import type { Done, Plan, ReadContext, Reversal, WriteContext } from '@bite/host';
import { methods } from '../methods.ts';
import { summarize, type WriteResult } from '../shapes.ts';
import type { Creation } from './create.ts';
import { contentOf, findLive, findUnchanged, type Live, notReadBack, publish } from './live.ts';
import { hasTrash } from '../scripted/accounts.ts';
import { type Change, changeBack, foldersLeft } from './update.ts';

export interface Deletion {
  id: string;
  version: string;
  account: string;
  folder: string;
}

export interface Deleted extends Record<string, unknown> {
  deleted?: boolean;
  id?: string;
  permanent?: boolean;
}

const deletionOf = ({ now, folder }: Live): Deletion => ({
  id: now.id,
  version: now.version,
  account: folder.account.id,
  folder: folder.id,
});

function whyPermanent({ folder }: Live): string | undefined {
  if (folder.trash) return `The note is in ${folder.name} already, so deleting it is permanent.`;
  return hasTrash(folder.account.id) ? undefined : 'Its account has no Recently Deleted, so deleting it is permanent.';
}

export async function planDelete(id: string, context: ReadContext): Promise<Plan<Deletion, Deleted>> {
  const note = await findLive(id, context, { body: false });
  const irreversible = whyPermanent(note);
  return {
    data: deletionOf(note),
    summary: `Delete the note "${note.entry.title}"`,
    preview: {
      would_delete: summarize(note.entry, note.folder),
      permanent: Boolean(irreversible),
      warning: irreversible,
    },
    places: [note.folder],
    irreversible,
  };
}

export async function commitDelete(
  { id, version, account, folder }: Deletion,
  context: WriteContext,
): Promise<Deleted> {
  const { note, unread } = await context.call(methods.delete, { id, version });
  if (unread) throw notReadBack();
  // Notes can go on showing a purged note, in the folder that it was last in, until it next saves.
  const inTrash = note?.folder === folder ? undefined : note;
  if (inTrash) context.keep(contentOf(inTrash));
  await publish(id, inTrash, { account, trash: true }, context);
  return { deleted: true, id, permanent: !inTrash };
}

export async function planUndoDelete(
  { data, kept }: Done<Deletion, unknown>,
  context: ReadContext,
): Promise<Reversal<Change>> {
  const note = await findUnchanged(data.id, kept, context, { body: false });
  const back = changeBack(note, data);
  return { data: back, summary: `Move the note "${note.entry.title}" back to ${back.folder.path}` };
}

export async function planUndoCreate(
  { data, result, kept }: Done<Creation, WriteResult>,
  context: ReadContext,
): Promise<Reversal<Deletion>> {
  const note = await findUnchanged(result.note?.id ?? '', kept, context, { body: true });
  return {
    data: deletionOf(note),
    summary: `Delete the note "${note.entry.title}"`,
    losses: [
      ...(whyPermanent(note) ? [] : ['The note stays in Recently Deleted for 30 days.']),
      ...foldersLeft(data.into),
    ],
  };
}
