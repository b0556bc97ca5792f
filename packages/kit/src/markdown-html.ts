// Loads a Markdown parser: reach this module by `await import()`.
import { BiteError } from '@bite/host';
import MarkdownIt from 'markdown-it';

const MOST_CHARACTERS = 1_000_000;
/** The parser drops what lies deeper than this without a word. */
const MOST_NESTING = 100;

type Parser = InstanceType<typeof MarkdownIt>;

/**
 * Makes a converter from Markdown to HTML, which `adapt` may fit to an app. A line break stays one, HTML
 * in the text stays text, and an image becomes a link, so that opening the result fetches nothing.
 */
export function markdownConverter(adapt?: (parser: Parser) => void): (markdown: string) => string {
  const parser = new MarkdownIt({ breaks: true }).disable('image');
  adapt?.(parser);
  return (markdown) => {
    if (markdown.length > MOST_CHARACTERS) {
      throw new BiteError('too_large', `The text is longer than ${MOST_CHARACTERS} characters.`);
    }
    const references = {};
    const tokens = parser.parse(markdown, references);
    if (tokens.some((token) => token.level >= MOST_NESTING - 1)) {
      throw new BiteError('too_large', 'The text nests lists or quotations too deeply.');
    }
    return parser.renderer.render(tokens, parser.options, references);
  };
}

export const markdownToHtml: (markdown: string) => string = markdownConverter();

export const escapeHtml: (text: string) => string = new MarkdownIt().utils.escapeHtml;
