import { escapeAttribute, escapeText } from 'entities/escape';
import { type Attachment, type Document, headingLevel, LINE_BREAK, type Paragraph, type Span } from './model.ts';
import { type Block, type List, outline, targetOf } from './outline.ts';

const RUNS_CODE = /^[^a-z]*(javascript|vbscript|data):/i;
/** White space that HTML would collapse. */
const SPACING = /\t| {2}/;

type Attributes = Record<string, string | false | undefined>;

function element(name: string, content: string, attributes: Attributes = {}): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value ? ` ${key}="${escapeAttribute(value)}"` : '',
  );
  return `<${name}${written.join('')}>${content}</${name}>`;
}

const link = (content: string, href: string | undefined): string =>
  href && !RUNS_CODE.test(href.replaceAll(/\s/g, '')) ? element('a', content, { href }) : content;

function attachmentHtml(attachment: Attachment): string {
  const { kind, name, table } = attachment;
  if (table) {
    const rows = table.map((row) => element('tr', row.map((cell) => element('td', toHtml(cell))).join('')));
    return element('object', element('table', element('tbody', rows.join('\n'))));
  }
  return element('span', link(escapeText(name), targetOf(attachment)), { class: kind });
}

function spanHtml({ text, marks, attachment }: Span): string {
  if (attachment) return attachmentHtml(attachment);
  let html = link(escapeText(text).replaceAll(LINE_BREAK, '<br>'), marks.link);
  if (marks.color) html = element('font', html, { color: marks.color });
  if (marks.size) html = element('span', html, { style: `font-size: ${marks.size}px` });
  const tags = [
    marks.code && 'tt',
    marks.script,
    marks.highlight && 'mark',
    marks.strike && 'strike',
    marks.underline && 'u',
    marks.italic && 'i',
    marks.bold && 'b',
  ];
  return tags.reduce<string>((content, tag) => (tag ? element(tag, content) : content), html);
}

function inlineHtml({ spans }: Paragraph): string {
  const html = spans.map(spanHtml).join('');
  const text = spans.map((span) => span.text).join('');
  if (text.startsWith(' ') || SPACING.test(text)) return element('span', html, { style: 'white-space: pre-wrap' });
  return html || '<br>';
}

function lineHtml(paragraph: Paragraph): string {
  const { align, indent, style } = paragraph;
  const level = headingLevel(paragraph);
  const tag = level > 0 ? `h${level}` : style === 'code' && 'tt';
  const css = [align && `text-align: ${align}`, indent > 0 && `margin-left: ${indent * 2}em`].filter(Boolean);
  return element('div', tag ? element(tag, inlineHtml(paragraph)) : inlineHtml(paragraph), { style: css.join('; ') });
}

function listHtml({ style, start, items }: List): string {
  const lines = items.map(({ paragraph, blocks }) =>
    element('li', (paragraph ? inlineHtml(paragraph) : '') + blocksHtml(blocks), {
      class: paragraph?.style === 'check' && (paragraph.checked ? 'checked' : 'unchecked'),
    }),
  );
  return element(style === 'number' ? 'ol' : 'ul', `\n${lines.join('\n')}\n`, {
    class: (style === 'check' && 'checklist') || (style === 'dash' && 'Apple-dash-list'),
    start: start !== undefined && start !== 1 && String(start),
  });
}

function blockHtml(block: Block): string {
  if (block.type === 'quote') return element('blockquote', blocksHtml(block.blocks));
  return block.type === 'list' ? listHtml(block) : lineHtml(block.paragraph);
}

const blocksHtml = (blocks: Block[]): string => blocks.map(blockHtml).join('\n');

/** HTML in the manner of Notes' own, with a `div` for each line. It loads nothing when shown. */
export const toHtml = (document: Document): string => blocksHtml(outline(document));
