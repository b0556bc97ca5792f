// A tokenizer of our own, since reading HTML is most of the work of indexing mail and this one
// leaps over what it does not need. Its tests compare it with htmlparser2.

/** The attributes that bear on what a person sees. Their values are not decoded. */
export interface Attributes {
  style?: string;
  class?: string;
  id?: string;
  href?: string;
  hidden?: string;
  color?: string;
  bgcolor?: string;
  background?: string;
}

export interface Visitor {
  open(name: string, attributes: Attributes): void;
  close(name: string): void;
  /** With its entities not yet decoded. */
  text(text: string): void;
}

const WANTED = new Set(['style', 'class', 'id', 'href', 'hidden', 'color', 'bgcolor', 'background']);
/** Elements whose content is neither markup nor shown. */
const RAW_ENDS = new Map(
  ['script', 'style', 'title', 'iframe', 'noembed', 'noframes'].map((name) => [
    name,
    new RegExp(`</${name}(?=[\\s/>])`, 'gi'),
  ]),
);
const COMMENT_END = /--!?>/g;

const [SPACE, QUOTE, APOSTROPHE, SLASH, EQUALS, GREATER] = [0x20, 0x22, 0x27, 0x2f, 0x3d, 0x3e];
const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;

function after(html: string, text: string, from: number): number {
  const at = html.indexOf(text, from);
  return at < 0 ? html.length : at + text.length;
}

function search(html: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(html)?.index ?? html.length;
}

function skipSpace(html: string, from: number): number {
  let at = from;
  while (html.charCodeAt(at) <= SPACE) at++;
  return at;
}

/** Where a name or a bare value ends: at a space, at `>` or at one of two more characters. */
function endOfWord(html: string, from: number, stop: number, otherStop: number): number {
  let at = from;
  for (; at < html.length; at++) {
    const code = html.charCodeAt(at);
    if (code <= SPACE || code === GREATER || code === stop || code === otherStop) break;
  }
  return at;
}

/** Fills `attributes`, and returns the position of the tag's `>`, or the length of the text. */
function readAttributes(html: string, from: number, attributes: Attributes): number {
  let at = skipSpace(html, from);
  while (at < html.length && html.charCodeAt(at) !== GREATER) {
    if (html.charCodeAt(at) === SLASH) {
      at = skipSpace(html, at + 1);
      continue;
    }
    const nameEnd = endOfWord(html, at + 1, SLASH, EQUALS);
    const name = html.slice(at, nameEnd).toLowerCase();
    let [start, end] = [nameEnd, nameEnd];
    at = skipSpace(html, nameEnd);
    if (html.charCodeAt(at) === EQUALS) {
      start = skipSpace(html, at + 1);
      const mark = html.charCodeAt(start);
      const isQuoted = mark === QUOTE || mark === APOSTROPHE;
      at = isQuoted ? after(html, html.charAt(start), ++start) : endOfWord(html, start, GREATER, GREATER);
      end = isQuoted ? at - 1 : at;
      at = skipSpace(html, at);
    }
    if (WANTED.has(name)) attributes[name as keyof Attributes] ??= html.slice(start, end);
  }
  return at;
}

/** Reads the markup that starts at `<`, and returns where it ends. */
function readMarkup(html: string, start: number, visitor: Visitor): number {
  const isClosing = html.charCodeAt(start + 1) === SLASH;
  const nameStart = start + (isClosing ? 2 : 1);
  if (!isLetter(html.charCodeAt(nameStart))) {
    if (html.startsWith('<!--', start)) return after(html, '>', search(html, COMMENT_END, start + 2));
    if (isClosing || html[start + 1] === '!' || html[start + 1] === '?') return after(html, '>', start);
    visitor.text('<');
    return start + 1;
  }
  const nameEnd = endOfWord(html, nameStart, SLASH, SLASH);
  const name = html.slice(nameStart, nameEnd).toLowerCase();
  const attributes: Attributes = {};
  const end = readAttributes(html, nameEnd, attributes) + 1;
  const rawEnd = isClosing ? undefined : RAW_ENDS.get(name);
  if (rawEnd) return search(html, rawEnd, end);
  if (isClosing) visitor.close(name);
  else visitor.open(name, attributes);
  return end;
}

/** Visits tags and text in order, in linear time. Comments, scripts, styles and titles are passed over. */
export function scanHtml(html: string, visitor: Visitor): void {
  for (let at = 0; at < html.length; ) {
    const start = html.indexOf('<', at);
    if (start !== at) visitor.text(html.slice(at, start < 0 ? undefined : start));
    if (start < 0) return;
    at = readMarkup(html, start, visitor);
  }
}
