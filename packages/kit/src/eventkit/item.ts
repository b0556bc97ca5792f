import { z } from '@bite/host';
import { decodeCursor, encodeCursor } from '../cursor.ts';
import { checkLength, invalid, present } from '../edits.ts';
import type { itemFields, NativeItem } from '../eventkit.ts';

type ItemFields = z.output<typeof itemFields>;

export const MOST_TITLE = 2000;
const MOST_URL = 10_000;
const MOST_NOTES = 200_000;
/** How much of its notes an item shows in a list, and on one page by itself. */
const NOTES_IN_LIST = 500;
const NOTES_PAGE = 20_000;

/** Foundation refuses a URL that holds any other character. */
const NOT_IN_URL = /[^\w\-.~:/?#@!$&'()*+,;=%]|%(?![\da-f]{2})/giu;

function toUrl(text: string): string {
  const url = text.trim().toWellFormed();
  const schemed = /^[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]|$)/.test(url) ? `https://${url}` : url;
  if (url && !/^[a-z][a-z\d+.-]*:\S/i.test(schemed)) throw invalid(`url "${text}" is not a URL.`);
  return schemed.replace(NOT_IN_URL, encodeURIComponent);
}

/** The texts that a call gives or clears, checked. */
export function textFields(
  input: { title?: string; notes?: string; url?: string },
  clear: readonly string[],
): ItemFields {
  const { title, notes, url } = input;
  checkLength('title', title, MOST_TITLE);
  checkLength('notes', notes, MOST_NOTES);
  checkLength('url', url, MOST_URL);
  if (title?.trim() === '') throw invalid('title is empty.');
  return present({
    title,
    notes: clear.includes('notes') ? '' : notes,
    url: clear.includes('url') ? '' : url && toUrl(url),
  });
}

/** All that can be written of an item, with what it lacks as the value that clears. */
export const itemState = (item: NativeItem): Required<ItemFields> => ({
  calendar_id: item.calendar_id,
  title: item.title,
  notes: item.notes ?? '',
  url: item.url ?? '',
  alarms: (item.alarms ?? []).toSorted((a, b) => (a.at ?? a.offset ?? 0) - (b.at ?? b.offset ?? 0)),
  rules: item.rules ?? [],
});

export const notesOutput = { notes: z.string().optional(), notes_truncated: z.boolean().optional() };

interface Notes {
  notes?: string;
  notes_truncated?: boolean;
}

function notesPart(notes: string | undefined, offset: number, length: number): Notes {
  if (!notes) return {};
  /** A cut never parts a surrogate pair. */
  const cut = (at: number): number => (/[\udc00-\udfff]/.test(notes.charAt(at)) ? at + 1 : at);
  const end = cut(offset + length);
  return { notes: notes.slice(cut(offset), end), notes_truncated: end < notes.length || undefined };
}

export const notesInList = (notes: string | undefined): Notes => notesPart(notes, 0, NOTES_IN_LIST);

export function notesPage(notes: string | undefined, cursor: string | undefined): Notes & { next_cursor?: string } {
  const offset = cursor === undefined ? 0 : decodeCursor(cursor, z.int().min(0));
  const part = notesPart(notes, offset, NOTES_PAGE);
  return { ...part, next_cursor: part.notes_truncated ? encodeCursor(offset + NOTES_PAGE) : undefined };
}
