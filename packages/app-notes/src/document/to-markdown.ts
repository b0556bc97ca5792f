import type * as Md from 'mdast';
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { gfmTaskListItemToMarkdown } from 'mdast-util-gfm-task-list-item';
import { defaultHandlers, type Options, toMarkdown as serialize } from 'mdast-util-to-markdown';
import {
  type Attachment,
  type Document,
  headingLevel,
  isBlank,
  LINE_BREAK,
  type Marks,
  type Paragraph,
  type Span,
  type Table,
} from './model.ts';
import { type Block, type List, outline, targetOf } from './outline.ts';
import { paragraphText } from './to-text.ts';

/** Written as it is. Unlike an `html` node, it may begin a line. */
interface Verbatim extends Md.Literal {
  type: 'verbatim';
}

declare module 'mdast' {
  interface PhrasingContentMap {
    verbatim: Verbatim;
  }
  interface RootContentMap {
    verbatim: Verbatim;
  }
}

const OPTIONS: Options = {
  bullet: '-',
  handlers: {
    verbatim: ({ value }: Verbatim) => value,
    list(node, parent, state, info) {
      // Otherwise neighbouring lists take turns between two markers.
      state.bulletLastUsed = undefined;
      return defaultHandlers.list(node, parent, state, info);
    },
  },
  // Lines of a note are short, so padding a table's columns to one width would only cost tokens.
  extensions: [
    gfmStrikethroughToMarkdown(),
    gfmTableToMarkdown({ tablePipeAlign: false }),
    gfmTaskListItemToMarkdown(),
  ],
};
/** An address or a tag, which escapes would make unusable for whoever copies it. */
const LITERAL = /(https?:\/\/[\w.~:/?#@!$&+,;=%-]*[\w/]|^#[\p{L}\p{N}][\p{L}\p{N}-]*)/u;

type Inline = Md.PhrasingContent;

const NEW_LINE: Md.Text = { type: 'text', value: '\n' };

const raw = (value: string): Verbatim => ({ type: 'verbatim', value });
const tagged = (tag: string, children: Inline[]): Inline[] => [raw(`<${tag}>`), ...children, raw(`</${tag}>`)];

const literal = (value: string): Verbatim => raw(/[_~&]/.test(value) ? `<${value}>` : value);

function words(text: string, lineBreak: Inline): Inline[] {
  return text.split(LINE_BREAK).flatMap((part, index) => {
    const pieces = part.split(LITERAL).map((value, at): Inline => (at % 2 ? literal(value) : { type: 'text', value }));
    return [...(index > 0 ? [lineBreak] : []), ...pieces.filter((piece) => 'value' in piece && piece.value !== '')];
  });
}

function attachmentInline(attachment: Attachment, lineBreak: Inline): Inline[] {
  const { kind, name } = attachment;
  const url = targetOf(attachment);
  if (kind === 'image') return [{ type: 'image', alt: name, url: attachment.path && url ? url : 'attachment' }];
  if (!url && (kind === 'tag' || kind === 'inline')) return words(name, lineBreak);
  return [{ type: 'link', url: url ?? 'attachment', children: [{ type: 'text', value: name }] }];
}

/** From the outermost mark inward. */
const WRAPPERS: [keyof Marks, (children: Inline[], value: string) => Inline[]][] = [
  ['bold', (children) => [{ type: 'strong', children }]],
  ['italic', (children) => [{ type: 'emphasis', children }]],
  ['strike', (children) => [{ type: 'delete', children }]],
  ['link', (children, url) => [{ type: 'link', url, children }]],
  ['underline', (children) => tagged('u', children)],
  ['highlight', (children) => tagged('mark', children)],
  ['script', (children, tag) => tagged(tag, children)],
];

function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups: [T, ...T[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && keyOf(group[0]) === keyOf(item)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

const isSpace = (span: Span): boolean => span.text.trim() === '';

/** Markdown's emphasis cannot begin or end with a space, so the space at each end is split off. */
function peel(spans: readonly Span[]): [before: string, inner: Span[], after: string] {
  const text = spans.map((span) => span.text).join('');
  const inner = spans.slice(
    spans.findIndex((span) => !isSpace(span)),
    spans.findLastIndex((span) => !isSpace(span)) + 1,
  );
  const trimmed = inner.map((span, index) => {
    const start = index === 0 ? span.text.trimStart() : span.text;
    return { ...span, text: index === inner.length - 1 ? start.trimEnd() : start };
  });
  if (trimmed.length === 0) return [text, [], ''];
  return [text.slice(0, text.length - text.trimStart().length), trimmed, text.slice(text.trimEnd().length)];
}

function leaves(spans: readonly Span[], lineBreak: Inline): Inline[] {
  return groupBy(spans, (span) => span.attachment ?? Boolean(span.marks.code)).flatMap((group): Inline[] => {
    const [{ attachment, marks }] = group;
    if (attachment) return attachmentInline(attachment, lineBreak);
    const value = group.map((span) => span.text).join('');
    if (marks.code) return [{ type: 'inlineCode', value }];
    return marks.link ? [{ type: 'text', value }] : words(value, lineBreak);
  });
}

function inline(spans: readonly Span[], lineBreak: Inline, depth: number = 0): Inline[] {
  const wrapper = WRAPPERS[depth];
  if (!wrapper) return leaves(spans, lineBreak);
  const [mark, wrap] = wrapper;
  return groupBy(spans, (span) => span.marks[mark]).flatMap((group) => {
    const value = group[0].marks[mark];
    if (!value) return inline(group, lineBreak, depth + 1);
    const [before, inner, after] = peel(group);
    const wrapped = inner.length > 0 ? wrap(inline(inner, lineBreak, depth + 1), String(value)) : [];
    return [...words(before, lineBreak), ...wrapped, ...words(after, lineBreak)];
  });
}

/** Markdown would drop a line's leading white space, or take it for code, so it becomes space that does not break. */
function lineInline(paragraph: Paragraph, lineBreak: Inline = { type: 'break' }): Inline[] {
  const [before, inner] = peel(paragraph.spans);
  const margin = before.replaceAll('\t', '    ').replaceAll(/\s/g, '\u00A0');
  return inner.length > 0 ? [...words(margin, lineBreak), ...inline(inner, lineBreak)] : [];
}

const joinLines = (lines: Inline[][], separator: Inline): Inline[] =>
  lines.flatMap((nodes, index) => (index > 0 ? [separator, ...nodes] : nodes));

function tableNode(table: Table): Md.Table {
  const cell = (document: Document): Md.TableCell => ({
    type: 'tableCell',
    children: joinLines(
      document.map((paragraph) => lineInline(paragraph, raw('<br>'))),
      raw('<br>'),
    ),
  });
  return { type: 'table', children: table.map((row) => ({ type: 'tableRow', children: row.map(cell) })) };
}

/** A table is a character of its line in Notes, and a block in Markdown. */
function lineNodes(paragraph: Paragraph): Md.BlockContent[] {
  const depth = headingLevel(paragraph) as 0 | 1 | 2 | 3;
  return groupBy(paragraph.spans, (span) => span.attachment?.table).flatMap((spans): Md.BlockContent[] => {
    const table = spans[0].attachment?.table;
    if (table) return [tableNode(table)];
    const children = lineInline({ ...paragraph, spans });
    if (children.length === 0) return [];
    return [depth === 0 ? { type: 'paragraph', children } : { type: 'heading', depth, children }];
  });
}

function listNode({ style, start, items }: List): Md.List {
  const children = items.map(({ paragraph, blocks }): Md.ListItem => {
    const own = paragraph ? lineNodes(paragraph) : [];
    // An empty item would not show its box.
    if (own.length === 0 && paragraph?.style === 'check') own.push({ type: 'paragraph', children: [raw('\u00A0')] });
    return { type: 'listItem', spread: false, checked: paragraph?.checked, children: [...own, ...blockNodes(blocks)] };
  });
  return { type: 'list', ordered: style === 'number', start, spread: false, children };
}

const isCode = (paragraph: Paragraph): boolean =>
  paragraph.style === 'code' && !paragraph.spans.some((span) => span.attachment ?? span.marks.link);

/** Lines with no blank one between them share a paragraph or a code block. */
function blockNodes(blocks: readonly Block[]): Md.BlockContent[] {
  const nodes: Md.BlockContent[] = [];
  let open: Md.BlockContent | undefined;
  for (const block of blocks) {
    if (block.type !== 'line') {
      nodes.push(block.type === 'list' ? listNode(block) : { type: 'blockquote', children: blockNodes(block.blocks) });
      open = undefined;
    } else if (isCode(block.paragraph) && (open?.type === 'code' || !isBlank(block.paragraph))) {
      const value = paragraphText(block.paragraph).replaceAll(LINE_BREAK, '\n');
      if (open?.type === 'code') open.value += `\n${value}`;
      else nodes.push((open = { type: 'code', value }));
    } else {
      if (isBlank(block.paragraph)) open = undefined;
      for (const node of lineNodes(block.paragraph)) {
        if (open?.type !== 'paragraph' || node.type !== 'paragraph') nodes.push((open = node));
        else for (const child of [NEW_LINE, ...node.children]) open.children.push(child);
      }
    }
  }
  return nodes.map((node) => (node.type === 'code' ? { ...node, value: node.value.trimEnd() } : node));
}

/** GitHub's Markdown, with HTML tags for the styles that it lacks. Colours, fonts and alignment are left out. */
export const toMarkdown = (document: Document): string =>
  serialize({ type: 'root', children: blockNodes(outline(document)) }, OPTIONS).trimEnd();
