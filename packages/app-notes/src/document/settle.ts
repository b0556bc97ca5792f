import { type Document, HEADING_STYLES, isBlank, isListItem, type Marks, type Paragraph, type Style } from './model.ts';

export const HEADING_SIZES = { title: 24, heading: 18, subheading: 15 } as const;

const MONOSPACED = /^(courier|menlo|monaco|\.?sf-?mono|monospace)/i;
/** Notes picks these by itself, for emoji and for scripts that its own font lacks. */
const FALLBACK_FONT = /^(\.|apple ?color ?emoji)/i;

export function fontMarks(name: string): Marks {
  if (MONOSPACED.test(name)) return { code: true };
  return name === '' || FALLBACK_FONT.test(name) ? {} : { font: name };
}

/** Notes turns the headings and code that a script gives it into sized bold text and Courier. */
function impliedStyle({ spans }: Paragraph): Style {
  const visible = spans.filter((span) => span.text.trim() !== '');
  if (visible.every(({ marks }) => marks.code)) return 'code';
  const hasSize = (size: number): boolean => visible.every(({ marks }) => marks.bold && marks.size === size);
  return HEADING_STYLES.find((style) => hasSize(HEADING_SIZES[style])) ?? 'body';
}

function restyle(paragraph: Paragraph): void {
  paragraph.style = impliedStyle(paragraph);
  if (paragraph.style === 'body') return;
  const implied: Marks = paragraph.style === 'code' ? { code: undefined } : { bold: undefined, size: undefined };
  for (const span of paragraph.spans) span.marks = { ...span.marks, ...implied };
}

/** Works out what a note shows but does not store: implied styles, and the number of each numbered item. */
export function settle(document: Document): Document {
  const counts: (number | undefined)[] = [];
  for (const paragraph of document) {
    if (paragraph.style === 'body' && !isBlank(paragraph)) restyle(paragraph);
    const { indent, style } = paragraph;
    counts.length = isListItem(paragraph) ? indent + 1 : 0;
    if (style === 'number') paragraph.number = counts[indent] ?? paragraph.number ?? 1;
    counts[indent] = paragraph.number === undefined ? undefined : paragraph.number + 1;
  }
  return document;
}
