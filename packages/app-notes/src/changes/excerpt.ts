import type { Document } from '../document/model.ts';
import { pageOf } from '../document/page.ts';
import { toMarkdown } from '../document/to-markdown.ts';

const EXCERPT_CHARACTERS = 2000;

/** The start of a text, for a preview. */
export function excerpt(document: Document): string {
  const page = pageOf(document, 0, EXCERPT_CHARACTERS);
  return toMarkdown(page.document) + (page.next === undefined ? '' : '…');
}
