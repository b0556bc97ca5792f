import { decodeHTMLAttribute } from 'entities/decode';
import type { Tag } from './scan.ts';

/** As much of an element's style as decides whether its text can be seen. */
export interface Look {
  /** Neither it nor anything inside it is drawn. */
  gone?: boolean;
  /** These an element inside it can set again, as layouts that zero the size of their gaps do. */
  invisible?: boolean;
  tiny?: boolean;
  color?: string;
  background?: string;
  keepsLines?: boolean;
}

/** A picture, or whatever a style sheet might paint: no colour is known to vanish on it. */
const UNKNOWN = 'unknown';
export const PAGE: Look = { color: '000000', background: 'ffffff' };

export const isSeen = (look: Look): boolean =>
  !(look.gone || look.invisible || look.tiny || look.color === 'transparent' || look.color === look.background);

const DECLARATION =
  /(?:^|[;\s])(display|visibility|opacity|font(?:-size)?|color|background(?:-color|-image)?|(?:max-)?(?:height|width)|overflow(?:-[xy])?|text-indent|(?:margin-)?(?:left|top)|white-space|clip|transform)\s{0,20}:([^;]*)/g;
const CSS_COMMENT = /\/\*[^]*?(?:\*\/|$)/g;
const STYLE_ELEMENT = /<style(?:\s[^<>]*)?>([^]*?)(?:<\/style|$)/gi;
const SIMPLE_SELECTOR = /^(?:[a-z][a-z0-9]*|[a-z0-9]*([.#][\w-]+))$/;
const NAMED_COLORS = new Map(Object.entries({ white: 'ffffff', black: '000000' }));
const NO_AREA = /^(?:rect\([01px, ]*\)|scale\(0\))$/;
const OFF_SCREEN_PIXELS = -999;
const MOST_RULE_LENGTH = 2000;

function colorOf(value: string): string {
  const hex = /^#?([0-9a-f]{6}|[0-9a-f]{3})$/.exec(value)?.[1];
  if (hex) return hex.length === 3 ? hex.replace(/./g, '$&$&') : hex;
  if (!value.startsWith('rgb')) return NAMED_COLORS.get(value) ?? value;
  const [red = 0, green = 0, blue = 0, alpha = 1] = (value.match(/[\d.]+/g) ?? []).map(Number);
  return alpha < 0.05 ? 'transparent' : ((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0');
}

/** A size relative to the parent's keeps whatever that was, unless it is next to nothing. */
function isTiny(size: string): boolean | undefined {
  const number = Number.parseFloat(size);
  if (size.endsWith('%')) return number < 15 || undefined;
  if (size.endsWith('rem')) return number < 0.15;
  if (size.endsWith('em')) return number < 0.15 || undefined;
  return size === 'inherit' ? undefined : number <= 2;
}

function parseStyle(style: string): Look {
  const values = new Map<string, string>();
  const important = new Set<string>();
  for (const [, name = '', value = ''] of style.toLowerCase().replace(CSS_COMMENT, '').matchAll(DECLARATION)) {
    const bang = value.indexOf('!');
    if (bang >= 0) important.add(name);
    if (bang >= 0 || !important.has(name)) values.set(name, (bang < 0 ? value : value.slice(0, bang)).trim());
  }
  const look: Look = {};
  let isFlat = false;
  let clips = false;
  for (const [name, value] of values) {
    const number = Number.parseFloat(value);
    if (name === 'display') look.gone ||= value === 'none';
    else if (name === 'opacity') look.gone ||= number < 0.05;
    else if (name === 'clip' || name === 'transform') look.gone ||= NO_AREA.test(value);
    else if (name === 'visibility') look.invisible = value === 'hidden' || value === 'collapse';
    else if (name === 'font-size') look.tiny = isTiny(value);
    else if (name === 'font') look.tiny = /^[0-2](?:px|pt)?[\s/]/.test(value);
    else if (name === 'color') look.color = value === 'inherit' ? undefined : colorOf(value);
    else if (name === 'white-space') look.keepsLines = value.startsWith('pre');
    else if (name.startsWith('overflow')) clips = value === 'hidden';
    else if (name.endsWith('height') || name.endsWith('width')) isFlat ||= number === 0 || value === '1px';
    else if (!name.startsWith('background')) look.gone ||= number <= OFF_SCREEN_PIXELS;
    else if (value.includes('url(') || value.includes('gradient(')) look.background = UNKNOWN;
    else if (look.background !== UNKNOWN && value !== 'none' && colorOf(value) !== 'transparent')
      look.background = colorOf(value);
  }
  look.gone ||= isFlat && clips;
  return look;
}

/** The declarations for each plain tag, `.class` and `#id`. Rules under `@media` hold only sometimes, and are left out. */
function parseSheet(css: string): Map<string, string> {
  const rules = new Map<string, string>();
  let [depth, start, selectors] = [0, 0, ''];
  for (const { 0: brace, index } of css.matchAll(/[{}]/g)) {
    if (brace === '{' && depth++ === 0) {
      selectors = css.slice(start, index);
      start = index + 1;
    } else if (brace === '}' && depth > 0 && --depth === 0) {
      const declarations = css.slice(start, index);
      for (const selector of selectors.slice(selectors.lastIndexOf(';') + 1).split(',')) {
        const [whole, key = whole] = SIMPLE_SELECTOR.exec(selector.trim()) ?? [];
        if (key)
          rules.set(key, `${rules.get(key) ?? ''};${declarations.slice(-MOST_RULE_LENGTH)}`.slice(-MOST_RULE_LENGTH));
      }
      start = index + 1;
    }
  }
  return rules;
}

/** Works out how each element of one document looks. */
export class Styles {
  readonly #rules: Map<string, string>;
  readonly #sheetPaints: boolean;
  readonly #parsed = new Map<string, Look>();
  readonly #lastLooks = new Map<Tag, { parent: Look; look: Look }>();

  constructor(html: string) {
    const sheets = Array.from(html.matchAll(STYLE_ELEMENT), ([, sheet = '']) => sheet);
    const css = sheets
      .join('')
      .toLowerCase()
      .replace(CSS_COMMENT, '')
      .replace(/<!--|-->/g, '');
    this.#rules = parseSheet(css);
    this.#sheetPaints = css.includes('background');
  }

  lookOf(tag: Tag, parent: Look): Look {
    if (parent.gone) return parent;
    const last = this.#lastLooks.get(tag);
    if (last?.parent === parent) return last.look;
    const look = this.#cascade(tag, parent);
    this.#lastLooks.set(tag, { parent, look });
    return look;
  }

  #cascade({ name, attributes }: Tag, parent: Look): Look {
    if (attributes.hidden !== undefined || name === 'template') return { gone: true };
    let look = parent;
    if (name === 'pre') look = { ...look, keepsLines: true };
    if (attributes.color && name === 'font') look = { ...look, color: colorOf(attributes.color.toLowerCase()) };
    if (attributes.bgcolor) look = { ...look, background: colorOf(attributes.bgcolor.toLowerCase()) };
    const mayBePainted = attributes.background || (this.#sheetPaints && (attributes.class || attributes.id));
    if (mayBePainted) look = { ...look, background: UNKNOWN };
    if (this.#rules.size > 0) {
      look = this.#apply(this.#rules.get(name), look);
      for (const one of attributes.class?.toLowerCase().split(/\s+/) ?? [])
        look = this.#apply(this.#rules.get(`.${one}`), look);
      if (attributes.id) look = this.#apply(this.#rules.get(`#${attributes.id.toLowerCase()}`), look);
    }
    return this.#apply(attributes.style, look);
  }

  #apply(style: string | undefined, look: Look): Look {
    if (!style) return look;
    let own = this.#parsed.get(style);
    if (!own) {
      own = parseStyle(style.includes('&') ? decodeHTMLAttribute(style) : style);
      this.#parsed.set(style, own);
    }
    return {
      gone: own.gone || look.gone,
      invisible: own.invisible ?? look.invisible,
      tiny: own.tiny ?? look.tiny,
      color: own.color ?? look.color,
      background: own.background ?? look.background,
      keepsLines: own.keepsLines ?? look.keepsLines,
    };
  }
}
