import { fold } from './fold.ts';

const SNIPPET_LENGTH = 200;
/** Short runs keep the offset close even in a script that has no ASCII at all. */
const FOLDED_RUN = /\P{ASCII}{1,8}\p{M}{0,8}/gu;

/** Where the character at `offset` of `fold(text)` came from. Folding can lengthen and shorten a text. */
function unfoldOffset(text: string, offset: number): number {
  let drift = 0;
  for (const { 0: run, index } of text.matchAll(FOLDED_RUN)) {
    if (index + drift >= offset) break;
    const foldedLength = fold(run).length;
    if (index + drift + foldedLength > offset) return index + Math.min(offset - index - drift, run.length - 1);
    drift += foldedLength - run.length;
  }
  return offset - drift;
}

/**
 * Where `wanted` first occurs in `text`, whatever the case, accents or Unicode form; -1 if nowhere.
 * A function searches the folded text itself, and returns an offset in that.
 */
export function findFolded(text: string, wanted: string | ((folded: string) => number)): number {
  const folded = fold(text);
  const offset = typeof wanted === 'string' ? folded.indexOf(fold(wanted)) : wanted(folded);
  return offset < 0 ? -1 : unfoldOffset(text, offset);
}

/** The start of a text, cut between characters and not within one. */
export const clip = (text: string, most: number): string => text.slice(0, most).replace(/[\ud800-\udbff]$/, '');

/** A text that is longer than that is cut, and ends in `…`. */
export const shorten = (text: string, most: number): string => (text.length > most ? `${clip(text, most)}…` : text);

/** One line of `text` as it was written, from a little before `offset`, with `…` where it was cut. */
export function snippetAt(text: string, offset: number, length: number = SNIPPET_LENGTH): string {
  const start = Math.max(0, Math.min(offset - Math.floor(length / 3), text.length - length));
  const end = start + length;
  let line = text.slice(start, end);
  // A cut moves to a nearby space, and never past the match or into a surrogate pair.
  if (end < text.length) line = `${line.replace(/\s\S{0,20}$|[\ud800-\udbff]$/, '')}…`;
  if (start > 0) {
    const partial = /^\S{0,20}\s+|^[\udc00-\udfff]/.exec(line)?.[0].length ?? 0;
    line = `…${line.slice(Math.min(partial, offset - start))}`;
  }
  return line.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** The line around the first match of `wanted`, or the beginning of `text` where there is none. */
export const snippet = (text: string, wanted: string = '', length: number = SNIPPET_LENGTH): string =>
  snippetAt(text, wanted === '' ? 0 : findFolded(text, wanted), length);
