import { findFolded, snippetAt } from '@bite/kit/snippet';
import type { Text } from '../text/document.ts';
import type { Expression, Leaf } from '../text/query.ts';

export interface Excerpt {
  snippet: string;
  /** Where in the body the match is; 0 where it is elsewhere. */
  bodyOffset: number;
}

type Locator = (folded: string) => number;

const LATIN = /^[a-z0-9]+$/;
const IN_WORD = /[a-z0-9]/;
/** What the plural rules may have taken off, loosely, up to the end of the word. */
const ENDING = /(?:y|ie)?(?:e?s?|en)(?![a-z0-9])/y;
const LONGEST_GAP = 8;

/** Without a regex of its own, since compiling one for each search would cost more than using it. */
function phraseLocator(phrase: readonly string[]): Locator {
  const words = phrase.map((term) => ({ stem: term.replace(/(?<=..)y$/, ''), isLatin: LATIN.test(term) }));
  function isAt(folded: string, start: number): boolean {
    let at = start;
    for (const { stem, isLatin } of words) {
      const gapEnd = at + LONGEST_GAP;
      while (!folded.startsWith(stem, at)) if (at >= gapEnd || IN_WORD.test(folded.charAt(at++))) return false;
      if (isLatin && IN_WORD.test(folded.charAt(at - 1))) return false;
      ENDING.lastIndex = at += stem.length;
      if (isLatin && !ENDING.test(folded)) return false;
      if (isLatin) at = ENDING.lastIndex;
    }
    return true;
  }
  const first = words[0]?.stem ?? '';
  return (folded) => {
    let start = folded.indexOf(first);
    while (start >= 0 && !isAt(folded, start)) start = folded.indexOf(first, start + 1);
    return start;
  };
}

/** The longest comes first, since that is likely the rarest. */
function locatorsOf(expression: Expression): Locator[] {
  const leaves = expression.flatMap(({ anyOf, negated }) => (negated ? [] : anyOf));
  const lengthOf = (leaf: Leaf): number => ('phrase' in leaf ? leaf.phrase.join(' ').length : 0);
  return leaves
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .map((leaf) => {
      if ('phrase' in leaf && !leaf.spelling) return phraseLocator(leaf.phrase);
      const pattern = new RegExp(leaf.spelling ?? '');
      return (folded) => folded.search(pattern);
    });
}

export function excerpterOf(expression: Expression = []): (text: Text) => Excerpt {
  const locators = locatorsOf(expression);
  const locate: Locator = (folded) => locators.reduce((offset, locator) => (offset < 0 ? locator(folded) : offset), -1);
  const find = (text: string): number => (locators.length > 0 && text ? findFolded(text, locate) : -1);
  return ({ body, quoted }) => {
    const inBody = find(body);
    if (inBody >= 0) return { snippet: snippetAt(body, inBody), bodyOffset: inBody };
    const inQuote = find(quoted);
    return { snippet: inQuote >= 0 ? `> ${snippetAt(quoted, inQuote)}` : snippetAt(body, 0), bodyOffset: 0 };
  };
}
