import type { Document, Paragraph, Span, Table } from './model.ts';

/** What markup adds to each piece, roughly, so that a page of many small pieces is no larger. */
const OVERHEAD = 10;
const LONGEST_PIECE = 2000;
const PIECES = new RegExp(`[^]{1,${LONGEST_PIECE}}`, 'gu');

const tableWeight = (table: Table): number =>
  table.flat().reduce((sum, cell) => sum + OVERHEAD + cell.flatMap(({ spans }) => spans).reduce(addWeight, 0), 0);

const addWeight = (sum: number, span: Span): number => sum + weightOf(span);

function weightOf(span: Span): number {
  const { attachment, marks } = span;
  if (attachment?.table) return tableWeight(attachment.table);
  const target = attachment?.path ?? attachment?.url ?? marks.link ?? '';
  return OVERHEAD + (attachment?.name ?? span.text).length + target.length;
}

/** A span in parts that a page can end after: stretches of text, or the rows of a table. */
function piecesOf(span: Span): Span[] {
  const { attachment, text } = span;
  if (attachment?.table)
    return attachment.table.map((row) => ({ ...span, attachment: { ...attachment, table: [row] } }));
  return text.length > LONGEST_PIECE ? (text.match(PIECES) ?? []).map((part) => ({ ...span, text: part })) : [span];
}

export interface Page {
  document: Document;
  /** Where the next page starts, if there is one. */
  next?: number;
}

/** About `size` characters of a document, from the piece numbered `start`. */
export function pageOf(document: Document, start: number, size: number): Page {
  const page: Document = [];
  let [position, weight] = [0, 0];
  for (const paragraph of document) {
    let copy: Paragraph | undefined;
    for (const span of paragraph.spans.length > 0 ? paragraph.spans : [{ text: '', marks: {} }]) {
      let table: Table | undefined;
      for (const piece of piecesOf(span)) {
        if (position++ < start) continue;
        if (weight >= size) return { document: page, next: position - 1 };
        weight += weightOf(piece);
        if (!copy) page.push((copy = { ...paragraph, spans: [] }));
        if (table) table.push(...(piece.attachment?.table ?? []));
        else copy.spans.push(piece);
        table ??= piece.attachment?.table;
      }
    }
  }
  return { document: page };
}
