import { BiteError } from '@bite/host';
import { FIELD_BREAK } from './document.ts';
import { phoneTerm, split, termText, titleTerms, wordText } from './terms.ts';

/** Terms in a row, or any term in which a pattern is found. A pattern may match the space on either side. */
export type Leaf = ({ phrase: readonly string[] } | { pattern: RegExp }) & {
  /** A regex source that finds it in folded text, for the snippet, where its terms would not. */
  spelling?: string;
  /** A bare word, which may be widened when it finds little. */
  word?: string;
};

export interface Clause {
  anyOf: readonly Leaf[];
  negated?: boolean;
}

/** Clauses that must all hold. At least one is not negated. */
export type Expression = readonly Clause[];

const MOST_CHARACTERS = 1000;
const MOST_PARTS = 64;
const FULL_PHONE_TERM = '#4155550123'.length;

/** A phone number written in groups, a quoted phrase or a run of non-space, each perhaps after a minus. */
const PART =
  /(-?)(?:((?:\+|\(\+?|0)[\d()./-]+(?: [\d()./-]+)+|(?:1 )?(?:\d{3} |\(\d{3}\) ?)\d{3}[ .-]?\d{4})(?!\S)|"([^"]*)"?|([^\s"]+))/g;
const CURLY_QUOTES = /[“”„«»]/g;

export const term = (text: string): Leaf => ({ phrase: [text] });

export function phraseLeaves(text: string): Leaf[] {
  const phrase = split(termText(text));
  const leaves: Leaf[] = phrase.length > 0 ? [{ phrase }] : [];
  const phone = /^[\d\s+()./-]+$/.test(text) ? phoneTerm(text) : undefined;
  if (!phone) return leaves;
  const spelling = phone.slice(-7).split('').join('\\D{0,3}');
  // A local number is the end of the same number with its area code.
  const local = phone.length < FULL_PHONE_TERM && new RegExp(` #\\d{0,3}${phone.slice(1)} `, 'g');
  return [...leaves, { ...(local ? { pattern: local } : term(phone)), spelling }];
}

export function titleLeaves(text: string): Leaf[] {
  const phrase = titleTerms(termText(text));
  return phrase.length > 0 ? [{ phrase }] : [];
}

function prefixClauses(text: string): Leaf[][] {
  const words = split(wordText(text));
  const prefix = words.pop();
  // In a script without spaces, a phrase already matches the beginning of a longer word.
  if (prefix === undefined || (words.length > 0 && /\P{ASCII}/u.test(prefix) && prefix.length === 1)) {
    return [phraseLeaves(text)];
  }
  const singulars = ['', 's', 'es'].map((ending) => termText(prefix + ending).trim());
  const pattern = new RegExp(` (?:${prefix}|(?:${singulars.join('|')}) )`, 'g');
  return [phraseLeaves(words.join(' ')), [{ pattern, spelling: `(?<![a-z0-9])${prefix}` }]];
}

function wordLeaves(text: string): Leaf[] {
  return phraseLeaves(text).map((leaf) =>
    'phrase' in leaf && leaf.phrase.length === 1 ? { ...leaf, word: leaf.phrase[0] } : leaf,
  );
}

const refuse = (message: string): BiteError =>
  new BiteError('invalid_params', message, { fix: 'Search for a few words: roof "next week" -invoice repair*' });

/** One part of a query is one clause, but for `jean-p*`: that is a word and a prefix. */
function clausesOf([, minus, phone, quoted, bare]: RegExpExecArray): Clause[] {
  const groups = bare?.endsWith('*')
    ? prefixClauses(bare)
    : [bare === undefined ? phraseLeaves(phone ?? quoted ?? '') : wordLeaves(bare)];
  const filled = groups.filter((anyOf) => anyOf.length > 0);
  if (!minus) return filled.map((anyOf) => ({ anyOf }));
  // To exclude `jean-p*`, excluding every "jean" would be too much.
  return (filled.length > 1 ? [phraseLeaves(bare ?? '')] : filled).map((anyOf) => ({ anyOf, negated: true }));
}

/** Holds where all of the one do, or all of the other. */
function either(one: readonly Clause[], other: readonly Clause[]): Clause[] {
  if ([...one, ...other].some(({ negated }) => negated)) throw refuse('OR cannot join an excluded word.');
  if (one.length * other.length > MOST_PARTS) throw refuse('OR joins too many prefixes that contain punctuation.');
  return one.flatMap((left) => other.map((right) => ({ anyOf: [...left.anyOf, ...right.anyOf] })));
}

/** Words are ANDed; `OR` joins its two neighbours. Whatever else looks like syntax is only punctuation. */
export function parseQuery(query: string): Clause[] {
  if (query.length > MOST_CHARACTERS) throw refuse(`A query has at most ${MOST_CHARACTERS} characters.`);
  const parts = [...query.replace(CURLY_QUOTES, '"').matchAll(PART)];
  if (parts.length > MOST_PARTS) throw refuse(`A query has at most ${MOST_PARTS} words or phrases.`);
  const operands: Clause[][] = [];
  let joinsLast = false;
  for (const [place, part] of parts.entries()) {
    if ((part[0] === 'OR' || part[0] === 'AND') && place > 0 && place < parts.length - 1) {
      joinsLast = part[0] === 'OR';
      continue;
    }
    const clauses = clausesOf(part);
    if (clauses.length === 0) continue;
    const last = joinsLast && operands.pop();
    operands.push(last ? either(last, clauses) : clauses);
    joinsLast = false;
  }
  if (operands.length === 0) throw refuse('The query has no letter or digit to look for.');
  return operands.flat();
}

/** Undefined where there is nothing to match, so that every item passes. */
export function expressionOf(clauses: readonly Clause[]): Expression | undefined {
  if (clauses.length === 0) return undefined;
  return clauses.every((clause) => clause.negated) ? [...clauses, { anyOf: [term(FIELD_BREAK)] }] : clauses;
}
