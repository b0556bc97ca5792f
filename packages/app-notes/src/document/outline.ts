import { pathToFileURL } from 'node:url';
import { type Attachment, type Document, isListItem, type ListStyle, type Paragraph } from './model.ts';

/** Notes keeps lines flat, with a depth each. HTML and Markdown nest them. */
export type Block = { type: 'line'; paragraph: Paragraph } | { type: 'quote'; blocks: Block[] } | List;

export interface List {
  type: 'list';
  style: ListStyle;
  start: number | undefined;
  /** An item without a paragraph only holds a list that begins indented. */
  items: { paragraph?: Paragraph; blocks: Block[] }[];
}

function lastQuote(blocks: Block[]): Block[] {
  const last = blocks.at(-1);
  if (last?.type === 'quote') return last.blocks;
  const inner: Block[] = [];
  blocks.push({ type: 'quote', blocks: inner });
  return inner;
}

function addItem(blocks: Block[], paragraph: Paragraph, depth: number): void {
  const style = paragraph.style as ListStyle;
  const isHere = depth === paragraph.indent;
  let list = blocks.at(-1);
  if (list?.type !== 'list' || (isHere && list.style !== style)) {
    list = isHere
      ? { type: 'list', style, start: paragraph.number, items: [] }
      : { type: 'list', style: style === 'dash' ? 'dash' : 'bullet', start: undefined, items: [] };
    blocks.push(list);
  }
  if (isHere || list.items.length === 0) list.items.push({ paragraph: isHere ? paragraph : undefined, blocks: [] });
  if (!isHere) addItem(list.items.at(-1)?.blocks ?? [], paragraph, depth + 1);
}

export function outline(document: Document): Block[] {
  const top: Block[] = [];
  for (const paragraph of document) {
    let blocks = top;
    for (let level = 0; level < paragraph.quote; level++) blocks = lastQuote(blocks);
    if (isListItem(paragraph)) addItem(blocks, paragraph, 0);
    else blocks.push({ type: 'line', paragraph });
  }
  return top;
}

/** Where a link to an attachment leads, if anywhere. */
export const targetOf = ({ path, url }: Attachment): string | undefined => (path ? pathToFileURL(path).href : url);
