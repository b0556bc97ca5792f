import type { ReadContext } from '@bite/host';
import { OBJECT_MARK } from '../document/model.ts';
import { methods, type Reading } from '../methods.ts';
import type { Entry, Folder } from '../note.ts';

/** Kept for the rest of the call, after the last request for texts. */
const RESERVE_MS = 15_000;

export const wordsOf = (plaintext: string): string => plaintext.replaceAll(OBJECT_MARK, '');

export function entryOf({ id, title, folder, created, updated, locked }: Omit<Entry, 'stamp'> | Reading): Entry {
  return { id, title, folder, created, updated, locked, stamp: `${updated} ${folder} ${locked} ${title}` };
}

export async function scriptedEntries(folders: readonly Folder[], context: ReadContext): Promise<Entry[]> {
  if (folders.length === 0) return [];
  const { notes } = await context.call(methods.list, { folders: folders.map((folder) => folder.id) });
  return notes.map(entryOf);
}

/** The words of those notes, by id, or of as many as there is time for. */
export async function scriptedTexts(entries: readonly Entry[], context: ReadContext): Promise<Map<string, string>> {
  const found = new Map(entries.filter((entry) => entry.locked).map((entry) => [entry.id, '']));
  for (const folder of new Set(entries.map((entry) => entry.folder))) {
    const ids = entries.filter((entry) => entry.folder === folder && !entry.locked).map((entry) => entry.id);
    while (ids.length > 0 && context.timeLeft() > RESERVE_MS) {
      const { texts } = await context.call(methods.texts, { folder, ids });
      for (const [at, id] of ids.splice(0, texts.length).entries()) found.set(id, wordsOf(texts[at] ?? ''));
    }
  }
  return found;
}
