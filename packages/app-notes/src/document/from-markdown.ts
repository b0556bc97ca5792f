import { markdownConverter } from '@bite/kit/markdown-html';
import { fromHtml } from './from-html.ts';
import type { Document, Paragraph } from './model.ts';

/** The tags that `toMarkdown` writes, so that a note can be edited and written back. Other HTML stays text. */
const OWN_TAG = /<(?:\/?(?:u|mark|sup|sub)|br ?\/?)>/y;
const TASK = /^\[([ xX])\](?:\s|$)/;

const markdownToHtml = markdownConverter((parser) => {
  parser.inline.ruler.before('autolink', 'own_tag', (state, silent) => {
    OWN_TAG.lastIndex = state.pos;
    const tag = OWN_TAG.exec(state.src)?.[0];
    if (!tag) return false;
    if (!silent) state.push('html_inline', '', 0).content = tag;
    state.pos += tag.length;
    return true;
  });
});

function readTask(paragraph: Paragraph): Paragraph {
  const [first, ...rest] = paragraph.spans;
  const box = paragraph.style === 'bullet' && TASK.exec(first?.text ?? '');
  if (!first || !box) return paragraph;
  const spans = [{ ...first, text: first.text.slice(box[0].length) }, ...rest];
  return { ...paragraph, style: 'check', checked: box[1] !== ' ', spans };
}

export const fromMarkdown = (markdown: string): Document => fromHtml(markdownToHtml(markdown)).map(readTask);
