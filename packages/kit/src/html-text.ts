import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { isSeen, type Look, PAGE, Styles } from './html/look.ts';
import { scanHtml, type Tag, type Visitor } from './html/scan.ts';

export interface HtmlTextOptions {
  /** Follow a link's text with its address in parentheses, where the two differ. */
  links?: boolean;
}

interface Element {
  name: string;
  look: Look;
  /** The address of a link, and how many pieces of text came before it. */
  link?: { href: string; from: number };
}

const names = (list: string): string[] => list.split(' ');
const VOID = new Set(names('area base br col embed hr img input link meta param source track wbr'));
/** How many line ends set an element off. */
const BREAKS = new Map([
  ...names('address article aside caption center dd div dt figure footer form header hr').map((n) => [n, 1] as const),
  ...names('li main nav ol section table tr ul').map((name) => [name, 1] as const),
  ...names('blockquote dl h1 h2 h3 h4 h5 h6 p pre').map((name) => [name, 2] as const),
]);
/** The open elements that a new one ends, although they have no end tag. */
const ENDS = new Map(
  Object.entries({ li: 'p li', dt: 'p dt dd', dd: 'p dt dd', td: 'p td th', th: 'p td th', tr: 'p td th tr' }).map(
    ([name, ended]) => [name, names(ended)],
  ),
);
const PARAGRAPH = ['p'];
/** Runs of space, with the invisible characters that newsletters pad their previews with. */
const SPACES = /[\u034f\s\u00ad\u200b\u200c]{2,}|[^\S ]/g;
const LINKABLE = /^(?:https?:\/\/|mailto:)/i;
const MOST_QUOTE_LEVELS = 12;

class TextWriter implements Visitor {
  readonly #styles: Styles;
  readonly #links: boolean;
  readonly #pieces: string[] = [];
  readonly #open: Element[] = [];
  /** By name, so that an end tag with no start costs nothing. */
  readonly #openCounts = new Map<string, number>();
  #look: Look = PAGE;
  /** What is owed before the next text. */
  #lineEnds = 0;
  #gap = '';

  constructor(html: string, options: HtmlTextOptions) {
    this.#styles = new Styles(html);
    this.#links = options.links ?? false;
  }

  open(tag: Tag): void {
    const { name, attributes } = tag;
    const ended = ENDS.get(name) ?? (BREAKS.has(name) ? PARAGRAPH : undefined);
    while (ended?.includes(this.#open.at(-1)?.name ?? '')) this.#pop();
    const look = this.#styles.lookOf(tag, this.#look);
    if (!look.gone) this.#separate(name);
    if (name === 'li' && !look.gone) this.#gap = '- ';
    if (VOID.has(name)) return;
    const href = this.#links && name === 'a' ? attributes.href : undefined;
    this.#open.push({ name, look, link: href ? { href, from: this.#pieces.length } : undefined });
    this.#openCounts.set(name, (this.#openCounts.get(name) ?? 0) + 1);
    this.#look = look;
  }

  close(name: string): void {
    if (!this.#openCounts.get(name)) return;
    while (this.#pop() !== name);
  }

  text(raw: string): void {
    if (!isSeen(this.#look)) return;
    const text = raw.includes('&') ? decodeHTML(raw) : raw;
    if (this.#look.keepsLines) return this.#writeLines(text);
    const spaced = text.replace(SPACES, ' ');
    const words = spaced.trim();
    if (spaced.startsWith(' ')) this.#gap ||= ' ';
    this.#write(words);
    if (spaced.endsWith(' ')) this.#gap ||= ' ';
  }

  toString(): string {
    return this.#pieces.join('');
  }

  #pop(): string | undefined {
    const element = this.#open.pop();
    if (!element) return undefined;
    if (element.link) this.#writeAddress(element.link.href, element.link.from);
    if (!element.look.gone) this.#separate(element.name);
    this.#openCounts.set(element.name, (this.#openCounts.get(element.name) ?? 1) - 1);
    this.#look = this.#open.at(-1)?.look ?? PAGE;
    return element.name;
  }

  #separate(name: string): void {
    if (name === 'br') this.#lineEnds = Math.min(this.#lineEnds + 1, 2);
    else if (name === 'td' || name === 'th') this.#gap ||= ' ';
    else this.#lineEnds = Math.max(this.#lineEnds, BREAKS.get(name) ?? 0);
  }

  #writeAddress(href: string, from: number): void {
    const address = decodeHTMLAttribute(href).trim();
    const shown = this.#pieces.at(-1);
    if (this.#pieces.length === from || !LINKABLE.test(address)) return;
    const bare = (text: string): string => text.replace(LINKABLE, '').replace(/\/$/, '');
    if (bare(address) !== bare(shown ?? '')) this.#pieces.push(` (${address})`);
  }

  #writeLines(text: string): void {
    for (const [number, line] of text.split(/\r?\n/).entries()) {
      if (number > 0) this.#separate('br');
      this.#write(line.replaceAll('\u00a0', ' '));
    }
  }

  #write(words: string): void {
    if (words === '') return;
    const isFirst = this.#pieces.length === 0;
    if (isFirst || this.#lineEnds > 0) {
      const quotes = '> '.repeat(Math.min(this.#openCounts.get('blockquote') ?? 0, MOST_QUOTE_LEVELS));
      this.#pieces.push(`${isFirst ? '' : '\n'.repeat(this.#lineEnds)}${quotes}${this.#gap.trimStart()}`);
    } else if (this.#gap) this.#pieces.push(this.#gap);
    this.#pieces.push(words);
    this.#lineEnds = 0;
    this.#gap = '';
  }
}

/**
 * The text that a person would see, with its lines and with `> ` before quotations. What styles
 * hide is left out, as are comments and the descriptions of images. Nothing is loaded.
 */
export function htmlToText(html: string, options: HtmlTextOptions = {}): string {
  const writer = new TextWriter(html, options);
  scanHtml(html, writer);
  return writer.toString();
}
