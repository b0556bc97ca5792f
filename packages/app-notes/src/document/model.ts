/** A note as Notes keeps it: a flat list of styled lines, whatever it was read from or is written to. */
export type Document = Paragraph[];

const LIST_STYLES = ['bullet', 'dash', 'number', 'check'] as const;
export const HEADING_STYLES = ['title', 'heading', 'subheading'] as const;
export type ListStyle = (typeof LIST_STYLES)[number];
export type Style = 'body' | 'code' | (typeof HEADING_STYLES)[number] | ListStyle;

export interface Paragraph {
  style: Style;
  spans: Span[];
  indent: number;
  /** How many block quotes it is in. */
  quote: number;
  checked?: boolean;
  /** What a numbered item shows. */
  number?: number;
  align?: 'center' | 'right' | 'justify';
}

export interface Marks {
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  code?: boolean;
  highlight?: boolean;
  script?: 'sup' | 'sub';
  /** As CSS writes it. */
  color?: string;
  font?: string;
  size?: number;
  link?: string;
}

export interface Span {
  text: string;
  marks: Marks;
  attachment?: Attachment;
}

/** Rows of cells, each of them a small document. */
export type Table = Document[][];

export interface Attachment {
  /** `inline` reads as part of its line: a mention, a link to another note or a calculation. */
  kind: 'tag' | 'inline' | 'table' | 'image' | 'file';
  name: string;
  /** A uniform type identifier. */
  type?: string;
  path?: string;
  url?: string;
  table?: Table;
  /** Words that Notes found in it, such as the text of a scan. */
  summary?: string;
}

/** Stands for an attachment in a note's text. */
export const OBJECT_MARK = '\uFFFC';
/** Breaks a line without ending its paragraph. */
export const LINE_BREAK = '\u2028';
/** Deeper lists and quotes are flattened to this depth. */
export const MAX_DEPTH = 20;

export const isListItem = ({ style }: Paragraph): boolean => LIST_STYLES.some((list) => list === style);

/** 1 to 3 for a heading, else 0. */
export const headingLevel = ({ style }: Paragraph): number => HEADING_STYLES.findIndex((name) => name === style) + 1;

export const isBlank = ({ spans }: Paragraph): boolean => spans.every((span) => span.text.trim() === '');

export const line = (style: Style, text: string): Paragraph => ({
  style,
  spans: text === '' ? [] : [{ text, marks: {} }],
  indent: 0,
  quote: 0,
});

export const attachmentsOf = (document: Document): Attachment[] =>
  document.flatMap(({ spans }) => spans.flatMap((span) => span.attachment ?? []));

function sameMarks(one: Marks, other: Marks): boolean {
  const names = [...Object.keys(one), ...Object.keys(other)] as (keyof Marks)[];
  return names.every((name) => one[name] === other[name]);
}

/** Notes starts a new run whenever typing pauses, so equal neighbours are joined. */
export function addSpan(spans: Span[], span: Span): void {
  const last = spans.at(-1);
  if (last && !last.attachment && !span.attachment && sameMarks(last.marks, span.marks)) last.text += span.text;
  else if (span.text !== '') spans.push(span);
}
