import { fold } from '@bite/kit/fold';
import { handleKey, phoneKey } from '@bite/kit/phone';

// All text passes through here on its way into the index, and every query on its way to it. The result
// is terms with a space on each side. A change to any rule needs a new index format.

/** Scripts that put no space between words, or attach particles to them. Their words are searched as phrases. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{Extended_Pictographic}]/gu;
const NOT_A_LETTER = /[^\p{L}\p{N}\p{M}\p{Extended_Pictographic}]|\p{Variation_Selector}/gu;
const NON_ASCII_RUN = /[\u0080-\uffff]+/g;
/** Any gap between words but a single space. */
const GAP = /[^a-z0-9\u0080-\uffff]{2,}|[^a-z0-9\u0080-\uffff ]/g;
const LONGEST_WORD = 40;
const OVERLONG = new RegExp(`( [^ ]{${LONGEST_WORD}})[^ ]+`, 'g');

/** Each rule leads with its ending, which the regex engine finds much faster than a stem. */
const PLURALS: readonly (readonly [RegExp, string])[] = [
  [/s (?<=[a-z]{2}[a-hj-rtv-z]s )/g, ' '],
  [/ie (?<=[a-z]{2}ie )/g, 'y '],
  [/e (?<=[a-z](?:ch|sh|ss|us|[a-z][oxz])e )/g, ' '],
  [/en (?<=[a-z]{2}(?:ung|[hk]eit|ion|schaft)en )/g, ' '],
];

/** A North American number has a known end. Any other runs until its digits or its sentence do. */
const PHONE =
  /(?:\+1[ .-]?)?\(?[2-9]\d\d\)?[ .-]?\d{3}[ .-]?\d{4}\b|[+(]{0,2}\d(?:[\d ()/\u00a0\u2010-\u2015-]|\.(?! )){5,22}\d/g;
const DATE = /^(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})\b/;
const FEWEST_PHONE_DIGITS = 7;

const spaceOut = (run: string): string => run.replace(NOT_A_LETTER, ' ').replace(UNSPACED, ' $& ');

/** Leaps from space to space, since few texts have such a word and the regex would try each. */
function cutOverlong(words: string): string {
  for (let at = 0, next = 0; at + LONGEST_WORD + 1 < words.length; at = next) {
    next = words.lastIndexOf(' ', at + LONGEST_WORD + 1);
    if (next === at) return words.replace(OVERLONG, '$1').toWellFormed();
  }
  return words;
}

/** The words of a text, folded, with their endings still on. */
export const wordText = (text: string): string =>
  cutOverlong(` ${fold(text).replace(NON_ASCII_RUN, spaceOut)} `.replace(GAP, ' '));

/** Gives a word and its plural one spelling, which need not be a word: "movie" and "movies" become "movy". */
export const termText = (text: string): string =>
  PLURALS.reduce((terms, [ending, singular]) => terms.replace(ending, singular), wordText(text));

export const split = (terms: string): string[] => terms.split(' ').filter(Boolean);

/** A title's terms once more, marked, so that a search can ask for the title alone. */
export const titleTerms = (terms: string): string[] => split(terms).map((term) => `^${term}`);

/** The one term for a phone number in any format. Undefined for other text. */
export function phoneTerm(text: string): string | undefined {
  const key = DATE.test(text) ? undefined : phoneKey(text);
  return key && key.length >= FEWEST_PHONE_DIGITS ? `#${key}` : undefined;
}

export const phoneTerms = (text: string): string[] => text.match(PHONE)?.flatMap((run) => phoneTerm(run) ?? []) ?? [];

/** Terms that begin with `@` say who took part, as opposed to who is mentioned. */
export const handleTerm = (handle: string): string =>
  `@=${fold(handleKey(handle)).replace(/[\s\p{C}]+/gu, '_')}`.slice(0, 100).toWellFormed();

export const nameTerms = (name: string): string[] => split(wordText(name)).map((word) => `@${word}`);
