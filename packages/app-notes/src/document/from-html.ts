import { BiteError } from '@bite/host';
import { isSeen, type Look, PAGE, Styles } from '@bite/kit/html/look';
import { type Handler, Parser } from 'htmlparser2';
import { type Attributes, marksOf } from './html-marks.ts';
import {
  type Attachment,
  addSpan,
  type Document,
  headingLevel,
  isBlank,
  LINE_BREAK,
  line,
  type ListStyle,
  MAX_DEPTH,
  type Marks,
  OBJECT_MARK,
  type Paragraph,
  type Span,
  type Style,
  type Table,
} from './model.ts';
import { settle } from './settle.ts';

const MAX_NESTING = 250;

const names = (list: string): Set<string> => new Set(list.split(' '));
const UNSHOWN = names('head script style template title');
const BLOCKS = names(
  'address article aside blockquote dd div dt footer h1 h2 h3 h4 h5 h6 header hr li ol p pre section ul',
);
/** Blocks that a browser sets off with space, which Notes does with an empty line. */
const SPACED = names('p pre');
const STYLES = new Map<string, Style>([
  ['h1', 'title'],
  ['h2', 'heading'],
  ...['h3', 'h4', 'h5', 'h6'].map((name) => [name, 'subheading'] as const),
  ['pre', 'code'],
]);

/** Where lines go: the note, or one cell of a table. */
interface Flow {
  document: Document;
  line?: Paragraph | undefined;
  /** What goes before the next text, if any follows. */
  owesSpace?: boolean;
  owesBreak?: boolean;
  owesGap?: boolean;
  margin?: string;
}

/** What an element passes on to all that is inside it. */
interface Scope {
  flow: Flow;
  look: Look;
  marks: Marks;
  style: Style;
  quote: number;
  list?: { style: ListStyle; depth: number; start: number };
  item?: { checked: boolean };
  table?: Table;
}

function listStyle(name: string, classes: string): ListStyle {
  if (name === 'ol') return 'number';
  if (/checklist/i.test(classes)) return 'check';
  return /dash/i.test(classes) ? 'dash' : 'bullet';
}

class Reader implements Partial<Handler> {
  readonly #outer: Scope[] = [];
  readonly #styles: Styles | undefined;
  #scope: Scope;

  constructor(document: Document, styles: Styles | undefined) {
    this.#scope = { flow: { document }, look: PAGE, marks: {}, style: 'body', quote: 0 };
    this.#styles = styles;
  }

  onopentag(name: string, attributes: Attributes): void {
    const outer = this.#scope;
    if (this.#outer.push(outer) > MAX_NESTING) throw new BiteError('too_large', 'The HTML is nested too deeply.');
    this.#endBlock(name);
    // A table begins a line but does not end it: Notes' HTML has a `br` for that.
    if (name === 'table') outer.flow.line = undefined;
    const look = UNSHOWN.has(name)
      ? { gone: true }
      : (this.#styles?.lookOf({ name, attributes }, outer.look) ?? outer.look);
    const style = STYLES.get(name) ?? outer.style;
    const marks = { ...outer.marks, ...marksOf(name, attributes), ...(style === 'code' && { code: undefined }) };
    this.#scope = { ...outer, look, style, marks };
    if (!look.gone) this.#enter(name, attributes, this.#scope);
  }

  onclosetag(name: string): void {
    this.#endBlock(name);
    this.#scope = this.#outer.pop() ?? this.#scope;
  }

  ontext(text: string): void {
    const { flow, look, marks, style } = this.#scope;
    if (!isSeen(look)) return;
    // Notes' own HTML keeps its spaces and tabs. Only what surrounds a line end is layout.
    const parts = text.split(/\r\n?|\n/);
    for (const [index, part] of parts.entries()) {
      if (style === 'code') {
        if (index > 0) this.#breakLine();
        if (part !== '') this.#add({ text: part, marks });
        continue;
      }
      flow.owesSpace ||= index > 0;
      const start = flow.owesSpace ? part.replace(/^[ \t]+/, '') : part;
      const words = index < parts.length - 1 ? start.trimEnd() : start;
      if (!flow.line && /^[ \t]*$/.test(words)) flow.margin = words;
      else if (words !== '') this.#add({ text: words, marks });
    }
  }

  #enter(name: string, attributes: Attributes, scope: Scope): void {
    const classes = attributes.class ?? '';
    if (name === 'br') this.#breakLine();
    else if (name === 'hr') this.#add({ text: '———', marks: {} });
    else if (name === 'blockquote') scope.quote = Math.min(scope.quote + 1, MAX_DEPTH);
    else if (name === 'img') this.#attach({ kind: 'image', name: attributes.alt || 'Image' });
    else if (name === 'table') this.#attach({ kind: 'table', name: 'Table', table: (scope.table = []) });
    else if (name === 'tr') scope.table?.push([]);
    else if (name === 'td' || name === 'th') this.#enterCell(scope);
    else if (name === 'li') scope.item = { checked: /\bchecked\b/.test(classes) };
    else if (name === 'input' && attributes.type === 'checkbox') {
      this.#add({ text: attributes.checked === undefined ? '[ ] ' : '[x] ', marks: {} });
    } else if (name === 'ul' || name === 'ol') {
      const depth = Math.min((scope.list?.depth ?? -1) + 1, MAX_DEPTH);
      scope.list = { style: listStyle(name, classes), depth, start: Number.parseInt(attributes.start ?? '1') || 1 };
    }
  }

  #enterCell(scope: Scope): void {
    const { table } = scope;
    if (!table) return;
    if (table.length === 0) table.push([]);
    const document: Document = [];
    table.at(-1)?.push(document);
    Object.assign(scope, { flow: { document }, style: 'body', quote: 0, list: undefined, item: undefined });
  }

  #endBlock(name: string): void {
    const { flow, item } = this.#scope;
    if (BLOCKS.has(name)) Object.assign(flow, { line: undefined, margin: '', owesSpace: false });
    if (SPACED.has(name) && !item) flow.owesGap = true;
  }

  #breakLine(): void {
    const { flow, item, marks } = this.#scope;
    const paragraph = this.#line();
    const isEmpty = paragraph.spans.length === 0;
    if (item) flow.owesBreak = !isEmpty;
    else flow.line = undefined;
    if (!item && isEmpty && marks.code) paragraph.style = 'code';
  }

  #line(): Paragraph {
    const { flow, style, quote, list, item } = this.#scope;
    if (flow.line) return flow.line;
    const last = flow.document.at(-1);
    if (flow.owesGap && last && !isBlank(last) && headingLevel(last) === 0) {
      flow.document.push({ ...line('body', ''), quote: Math.min(quote, last.quote) });
    }
    const paragraph = { ...line(style, flow.margin ?? ''), quote };
    if (item) Object.assign(paragraph, { style: list?.style ?? 'bullet', indent: list?.depth ?? 0 });
    if (paragraph.style === 'number') paragraph.number = list?.start;
    if (paragraph.style === 'check') paragraph.checked = item?.checked;
    flow.document.push(paragraph);
    Object.assign(flow, { line: paragraph, margin: '', owesGap: false, owesSpace: false, owesBreak: false });
    return paragraph;
  }

  #add(span: Span): void {
    const { flow } = this.#scope;
    const { spans } = this.#line();
    const owed = flow.owesBreak ? LINE_BREAK : flow.owesSpace ? ' ' : '';
    addSpan(spans, { text: owed, marks: span.marks });
    addSpan(spans, span);
    flow.owesSpace = flow.owesBreak = false;
  }

  #attach(attachment: Attachment): void {
    this.#add({ text: OBJECT_MARK, marks: {}, attachment });
  }
}

/**
 * Reads the HTML of Notes' scripting, of a Markdown converter or of a person. With `seenOnly`, what
 * styles hide is left out: right for showing a note, and wrong for writing it back.
 */
export function fromHtml(html: string, { seenOnly = false }: { seenOnly?: boolean } = {}): Document {
  const document: Document = [];
  new Parser(new Reader(document, seenOnly ? new Styles(html) : undefined)).end(html);
  return settle(document);
}
