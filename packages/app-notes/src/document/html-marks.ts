import type { Marks } from './model.ts';
import { fontMarks } from './settle.ts';

export type Attributes = Readonly<Record<string, string | undefined>>;

const BY_TAG = new Map(
  Object.entries<Marks>({
    'b strong': { bold: true },
    'i em cite var': { italic: true },
    'u ins': { underline: true },
    's strike del': { strike: true },
    'tt code kbd samp': { code: true },
    mark: { highlight: true },
    sup: { script: 'sup' },
    sub: { script: 'sub' },
  }).flatMap(([tags, marks]) => tags.split(' ').map((tag) => [tag, marks] as const)),
);

function declarations(style: string = ''): Map<string, string> {
  const pairs = style.split(';').map((declaration) => declaration.split(':', 2).map((part) => part.trim()));
  return new Map(pairs.map(([name = '', value = '']) => [name.toLowerCase(), value]));
}

/** What an element does to the text inside it. */
export function marksOf(name: string, attributes: Attributes): Marks {
  const css = declarations(attributes.style);
  const marks = { ...BY_TAG.get(name), ...fontMarks(attributes.face ?? css.get('font-family') ?? '') };
  const color = attributes.color ?? css.get('color');
  const size = /^([\d.]+)p[xt]$/.exec(css.get('font-size') ?? '')?.[1];
  const decoration = css.get('text-decoration') ?? '';
  if (color) marks.color = color;
  if (Number(size)) marks.size = Number(size);
  if (/^(bold|[6-9]00)/.test(css.get('font-weight') ?? '')) marks.bold = true;
  if (css.get('font-style') === 'italic') marks.italic = true;
  if (decoration.includes('underline')) marks.underline = true;
  if (decoration.includes('line-through')) marks.strike = true;
  if (name === 'a' && attributes.href) marks.link = attributes.href;
  return marks;
}
