import {
  type Attachment,
  type Document,
  isListItem,
  OBJECT_MARK,
  type Paragraph,
  type Span,
} from '../document/model.ts';
import { HEADING_SIZES } from '../document/settle.ts';
import { toHtml } from '../document/to-html.ts';

const plain = (text: string): Span => ({ text, marks: {} });

function standIn(attachment: Attachment): Span {
  const { kind, name, table, url } = attachment;
  if (table)
    return { ...plain(OBJECT_MARK), attachment: { ...attachment, table: table.map((row) => row.map(writable)) } };
  return { text: kind === 'tag' || kind === 'inline' || url ? name : `[${name}]`, marks: { link: url } };
}

function writableLine(paragraph: Paragraph): Paragraph {
  const { style, checked, quote } = paragraph;
  const spans = paragraph.spans.map((span) => (span.attachment ? standIn(span.attachment) : span));
  if (style === 'check')
    return { ...paragraph, style: 'bullet', quote: 0, spans: [plain(checked ? '☑ ' : '☐ '), ...spans] };
  // Notes makes a third-level heading plain bold, unless it has a size.
  const size = style === 'subheading' ? HEADING_SIZES.subheading : undefined;
  const sized = size ? spans.map((span) => ({ ...span, marks: { ...span.marks, size } })) : spans;
  const margin = quote > 0 && !isListItem(paragraph) ? [plain('> '.repeat(quote))] : [];
  return { ...paragraph, quote: 0, spans: [...margin, ...sized] };
}

const writable = (document: Document): Document => document.map(writableLine);

/** The HTML to give Notes. What a script cannot make is spelled out as text rather than dropped. */
export const bodyFor = (document: Document): string => toHtml(writable(document));
