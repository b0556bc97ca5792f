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

/** Equal tags of one document are mostly the same object. */
export interface Tag {
  name: string;
  attributes: Attributes;
}

export interface Visitor {
  open(tag: Tag): void;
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
/** V8 tells very long strings apart by their length alone, which would make a map of them slow. */
const MOST_KEPT_LENGTH = 4096;

const [SPACE, QUOTE, APOSTROPHE, SLASH, LESS, EQUALS, GREATER] = [0x20, 0x22, 0x27, 0x2f, 0x3c, 0x3d, 0x3e];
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

/** The tag whose name starts at `from`, and where it ends. */
function readTag(html: string, from: number): [tag: Tag, end: number] {
  const nameEnd = endOfWord(html, from, SLASH, SLASH);
  const tag: Tag = { name: html.slice(from, nameEnd).toLowerCase(), attributes: {} };
  return [tag, readAttributes(html, nameEnd, tag.attributes) + 1];
}

/** Passes over what starts with `<` and is no tag, and returns where it ends. */
function skipOther(html: string, start: number, visitor: Visitor): number {
  if (html.startsWith('<!--', start)) return after(html, '>', search(html, COMMENT_END, start + 2));
  if (/[/!?]/.test(html.charAt(start + 1))) return after(html, '>', start);
  visitor.text('<');
  return start + 1;
}

/** Visits tags and text in order, in linear time. Comments, scripts, styles and titles are passed over. */
export function scanHtml(html: string, visitor: Visitor): void {
  // Generated mail repeats its tags, styles and all, so each is read once.
  const seen = new Map<string, Tag>();
  for (let at = 0; at < html.length; ) {
    const start = html.charCodeAt(at) === LESS ? at : html.indexOf('<', at);
    if (start !== at) visitor.text(html.slice(at, start < 0 ? undefined : start));
    if (start < 0) return;
    const isClosing = html.charCodeAt(start + 1) === SLASH;
    const nameStart = start + (isClosing ? 2 : 1);
    if (!isLetter(html.charCodeAt(nameStart))) {
      at = skipOther(html, start, visitor);
      continue;
    }
    at = after(html, '>', nameStart);
    const source = html.slice(nameStart, at);
    let tag = seen.get(source);
    if (!tag) {
      [tag, at] = readTag(html, nameStart);
      // It is longer where a quoted value holds a `>`.
      if (at === nameStart + source.length && source.length < MOST_KEPT_LENGTH) seen.set(source, tag);
    }
    const rawEnd = isClosing ? undefined : RAW_ENDS.get(tag.name);
    if (rawEnd) at = search(html, rawEnd, at);
    else if (isClosing) visitor.close(tag.name);
    else visitor.open(tag);
  }
}
