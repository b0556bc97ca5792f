import { BiteError } from '@bite/host';
import { fromHtml } from '../document/from-html.ts';
import { fromMarkdown } from '../document/from-markdown.ts';
import { type Document, headingLevel, isBlank, isListItem, line, type Paragraph } from '../document/model.ts';
import { paragraphText } from '../document/to-text.ts';

const MOST_CHARACTERS = 1_000_000;
const UNTITLED = 'New Note';

const squeeze = (text: string): string => text.normalize().replaceAll(/\s+/g, ' ').trim();

export function parseBody(body: string, isHtml: boolean = false): Document {
  if (body.length > MOST_CHARACTERS) {
    throw new BiteError('too_large', `The body is longer than ${MOST_CHARACTERS} characters.`);
  }
  return isHtml ? fromHtml(body) : fromMarkdown(body);
}

/** Splits off the first line if it is just one of these titles. A first line that is more than that is content. */
function splitTitle(document: Document, titles: readonly string[]): [Paragraph | undefined, Document] {
  const at = document.findIndex((paragraph) => !isBlank(paragraph));
  const first = document[at];
  const isPlain = first && !isListItem(first) && !first.spans.some((span) => span.attachment);
  const isTitle = isPlain && titles.map(squeeze).includes(squeeze(paragraphText(first)));
  return isTitle ? [first, document.slice(at + 1)] : [undefined, document];
}

const titleLine = (title: string): Paragraph => line('title', squeeze(title));

/** A body that begins with its title, or with one that it is to lose, does not show that twice. */
export const withTitle = (title: string, body: Document, formerTitle: string = title): Document => [
  titleLine(title),
  ...splitTitle(body, [title, formerTitle])[1],
];

/** The title of a new note that was given none. */
export function impliedTitle(body: Document): string {
  const first = body.find((paragraph) => !isBlank(paragraph));
  return first && headingLevel(first) > 0 ? squeeze(paragraphText(first)) : UNTITLED;
}

export interface Edit {
  title?: string | undefined;
  body?: Document | undefined;
  append?: boolean | undefined;
}

/** Its first line gives the note that title without being one: a list's item, or a long line that Notes shortens. */
function opensWith(body: Document, title: string): boolean {
  const first = body.find((paragraph) => !isBlank(paragraph));
  const text = first ? squeeze(paragraphText(first)) : '';
  if (first && text === squeeze(title)) return isListItem(first);
  return title.endsWith('…') && text.startsWith(squeeze(title.slice(0, -1)));
}

/** The note after an edit. `title` is the one that it has now. */
export function edited(note: Document, title: string, edit: Edit): Document {
  const { body = [] } = edit;
  if (edit.body && !edit.append) {
    return edit.title === undefined && opensWith(body, title) ? body : withTitle(edit.title ?? title, body, title);
  }
  const kept = edit.title === undefined ? note : [titleLine(edit.title), ...splitTitle(note, [title])[1]];
  const end = kept.findLastIndex((paragraph) => !isBlank(paragraph)) + 1;
  const [last, next] = [kept[end - 1], body[0]];
  if (!last || !next) return kept.concat(body);
  // New items continue a list, and the first text follows a heading directly.
  const joins = (isListItem(last) && isListItem(next)) || headingLevel(last) > 0;
  return [...kept.slice(0, end), ...(joins ? [] : [line('body', '')]), ...body];
}
