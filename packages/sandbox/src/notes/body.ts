// What Notes does to a body on its way in from a script, and on its way out to one.
import { readFileSync } from 'node:fs';
import {
  attachmentsOf,
  type Document,
  fromHtml,
  HEADING_SIZES,
  headingLevel,
  type Paragraph,
  type Span,
  toHtml,
} from '@bite/app-notes/formats';

type Change = (span: Span, paragraph: Paragraph) => Span | [];

/** Checklists become bullets and quotes plain lines, in both directions. Of attachments, tables always pass. */
function filter(document: Document, change: Change): Document {
  return document.map((paragraph) => ({
    ...paragraph,
    style: paragraph.style === 'check' ? 'bullet' : paragraph.style,
    quote: 0,
    spans: paragraph.spans.flatMap((span) => {
      const { attachment } = span;
      const marks = { ...span.marks, highlight: undefined };
      const table = attachment?.table?.map((row) => row.map((cell) => filter(cell, change)));
      return attachment && table
        ? { ...span, attachment: { ...attachment, table } }
        : change({ ...span, marks }, paragraph);
    }),
  }));
}

/** Pictures and fonts go, and a heading becomes bold text of a size. */
export function acceptBody(html: string): Document {
  const document = filter(fromHtml(html), (span, paragraph) => {
    if (span.attachment) return [];
    const { style } = paragraph;
    const size = style === 'title' || style === 'heading' ? HEADING_SIZES[style] : span.marks.size;
    return {
      ...span,
      marks: { ...span.marks, font: undefined, ...(headingLevel(paragraph) > 0 && { bold: true, size }) },
    };
  });
  return document.map((paragraph) => (headingLevel(paragraph) > 0 ? { ...paragraph, style: 'body' } : paragraph));
}

/** Tags and files leave no trace, a link is only underlined, and a picture comes inline. */
export function offerBody(document: Document): string {
  const shown = filter(document, (span) => {
    if (span.attachment) return span.attachment.kind === 'image' ? span : [];
    return span.marks.link ? { ...span, marks: { ...span.marks, link: undefined, underline: true } } : span;
  });
  const pictures = attachmentsOf(shown).filter(({ kind }) => kind === 'image');
  return toHtml(shown).replaceAll(/<span class="image">.*?<\/span>/g, () => {
    const path = pictures.shift()?.path;
    return `<img src="data:image/png;base64,${path ? readFileSync(path, 'base64') : '(null)'}">`;
  });
}
