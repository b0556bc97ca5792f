import {
  type Attachment,
  addSpan,
  type Document,
  MAX_DEPTH,
  type Marks,
  OBJECT_MARK,
  type Paragraph,
  type Span,
  type Style,
} from './model.ts';
import { fontMarks, settle } from './settle.ts';
import { spanText } from './to-text.ts';
import { type Message, openEnvelope, tooLarge } from './wire.ts';

const MAX_LINES = 200_000;
const MAX_ATTACHMENTS = 20_000;

/** Pasted text keeps the line ends that it came with. */
const PARAGRAPH_END = /\r\n|[\n\r\u2029]/;

const STRING = { text: 2, runs: 5 };
const RUN = {
  length: 1,
  paragraph: 2,
  font: 3,
  weight: 5,
  underline: 6,
  strike: 7,
  script: 8,
  link: 9,
  color: 10,
  attachment: 12,
  highlight: 14,
};
const PARAGRAPH = { style: 1, align: 2, indent: 4, checklist: 5, firstNumber: 7, quote: 8 };

/** An absent style is body text: 0 is the title. */
const STYLES: Readonly<Record<number, Style>> = {
  0: 'title',
  1: 'heading',
  2: 'subheading',
  4: 'code',
  100: 'bullet',
  101: 'dash',
  102: 'number',
  103: 'check',
};
const ALIGNMENTS = [undefined, 'center', 'right', 'justify'] as const;

/** Finds the attachment that a run points to, by its identifier and type. */
export type FindAttachment = (identifier: string, type: string) => Attachment;

const whole = (value: number | undefined, most: number): number => Math.min(Math.max(Math.trunc(value || 0), 0), most);

function readColor(color: Message): string {
  const channels = [1, 2, 3].map((field) => whole(Math.round((color.number(field) ?? 0) * 255), 255));
  return `#${Buffer.from(channels).toString('hex').toUpperCase()}`;
}

function readMarks(run: Message): Marks {
  const font = run.child(RUN.font);
  const marks = fontMarks(font.child(1).text);
  const weight = run.number(RUN.weight) ?? 0;
  const script = run.number(RUN.script) ?? 0;
  if (font.number(2)) marks.size = font.number(2);
  if (weight & 1) marks.bold = true;
  if (weight & 2) marks.italic = true;
  if (run.number(RUN.underline)) marks.underline = true;
  if (run.number(RUN.strike)) marks.strike = true;
  if (run.number(RUN.highlight)) marks.highlight = true;
  if (script !== 0) marks.script = script > 0 ? 'sup' : 'sub';
  if (run.has(RUN.link)) marks.link = run.child(RUN.link).text;
  if (run.has(RUN.color)) marks.color = readColor(run.child(RUN.color));
  return marks;
}

function readParagraph(format: Message, spans: Span[]): Paragraph {
  const style = STYLES[format.number(PARAGRAPH.style) ?? -1] ?? 'body';
  const paragraph: Paragraph = {
    style,
    spans,
    indent: whole(format.number(PARAGRAPH.indent), MAX_DEPTH),
    quote: whole(format.number(PARAGRAPH.quote), MAX_DEPTH),
    align: ALIGNMENTS[format.number(PARAGRAPH.align) ?? 0],
  };
  if (style === 'check') paragraph.checked = Boolean(format.child(PARAGRAPH.checklist).number(2));
  if (style === 'number') paragraph.number = whole(format.number(PARAGRAPH.firstNumber), 999_999) || 1;
  return paragraph;
}

/** Calls `visit` with each run and its text. Lengths are in UTF-16 units. Returns the text that no run covers. */
function eachRun(string: Message, text: string, visit: (run: Message, text: string) => void): string {
  let start = 0;
  string.each(STRING.runs, (run) => {
    const end = start + whole(run.number(RUN.length), text.length - start);
    if (end > start) visit(run, text.slice(start, end));
    start = end;
  });
  return text.slice(start);
}

function attachmentReader(find: FindAttachment): (run: Message, text: string) => Attachment | undefined {
  let count = 0;
  return (run, text) => {
    if (text !== OBJECT_MARK || !run.has(RUN.attachment)) return undefined;
    if (++count > MAX_ATTACHMENTS) throw tooLarge(`over ${MAX_ATTACHMENTS} attachments`);
    const info = run.child(RUN.attachment);
    return find(info.child(1).text, info.child(2).text);
  };
}

/** Reads a styled string: the body of a note, or a table's cell. */
export function readString(string: Message, find: FindAttachment): Document {
  const document: Document = [];
  const attachmentOf = attachmentReader(find);
  let spans: Span[] = [];
  // A paragraph takes the format of the run that holds its last character.
  let format = string.child(0);

  const addText = (text: string, marks: Marks, run?: Message): void => {
    const lines = text.split(PARAGRAPH_END, MAX_LINES + 2);
    for (const [index, part] of lines.entries()) {
      addSpan(spans, { text: part, marks, attachment: run && attachmentOf(run, part) });
      if (index === lines.length - 1) return;
      if (document.push(readParagraph(format, spans)) > MAX_LINES) throw tooLarge(`over ${MAX_LINES} lines`);
      spans = [];
    }
  };

  const unstyled = eachRun(string, string.child(STRING.text).text, (run, text) => {
    format = run.child(RUN.paragraph);
    addText(text, readMarks(run), run);
  });
  addText(unstyled, {});
  if (spans.length > 0) document.push(readParagraph(format, spans));
  return settle(document);
}

/** Reads `ZICNOTEDATA.ZDATA`. */
export const decodeNote = (blob: Uint8Array, find: FindAttachment): Document => readString(openEnvelope(blob), find);

/** The text as scripting gives it, with a mark for each attachment. */
export const decodePlaintext = (blob: Uint8Array): string => openEnvelope(blob).child(STRING.text).text;

/** The note's words alone, for a search. Runs are read only where there are attachments to look up. */
export function decodeNoteText(blob: Uint8Array, find: FindAttachment): string {
  const string = openEnvelope(blob);
  const text = string.child(STRING.text).text;
  if (!text.includes(OBJECT_MARK)) return text;
  const attachmentOf = attachmentReader(find);
  let words = '';
  const unstyled = eachRun(string, text, (run, part) => {
    words += spanText({ text: part, marks: {}, attachment: attachmentOf(run, part) });
  });
  return words + unstyled;
}
