import type { Clause, Expression } from '../text/query.ts';
import { booleanQuery, type Occur, phraseQuery, type TextQuery, termsQuery } from './lance.ts';
import { rowsWith, termsLike, type Vocabulary } from './vocabulary.ts';

const MOST_EXPANSIONS = 1000;

export interface Compiled {
  query: TextQuery;
  /** What BM25 multiplies by for the rarity of the words, in this segment. */
  weight: number;
  /** No more rows than this can match. */
  mostRows: number;
  narrowed: boolean;
}

/** A clause in the terms that one segment really has. */
interface Resolved {
  negated: boolean;
  terms: string[];
  phrases: (readonly string[])[];
  narrowed: boolean;
}

function resolve({ anyOf, negated = false }: Clause, vocabulary: Vocabulary): Resolved {
  const phrases = anyOf
    .flatMap((leaf) => ('phrase' in leaf ? [leaf.phrase] : []))
    .filter((phrase) => phrase.every((term) => rowsWith(vocabulary, term) > 0));
  let expansions = anyOf.flatMap((leaf) => ('pattern' in leaf ? termsLike(vocabulary.terms, leaf.pattern) : []));
  const narrowed = expansions.length > MOST_EXPANSIONS;
  if (narrowed) {
    const counted = expansions.map((term) => ({ term, rows: rowsWith(vocabulary, term) }));
    expansions = counted
      .sort((a, b) => b.rows - a.rows)
      .slice(0, MOST_EXPANSIONS)
      .map(({ term }) => term);
  }
  const terms = [...new Set([...phrases.filter((phrase) => phrase.length === 1).flat(), ...expansions])];
  return { negated, terms, phrases: phrases.filter((phrase) => phrase.length > 1), narrowed };
}

function anyOf({ terms, phrases }: Resolved): TextQuery {
  const queries = [...phrases.map(phraseQuery), ...(terms.length > 0 ? [termsQuery('OR', terms)] : [])];
  return booleanQuery(queries.map((query) => ['SHOULD', query]));
}

/** Undefined where the vocabulary alone shows that nothing matches, which spares asking LanceDB. */
export function compile(expression: Expression, vocabulary: Vocabulary, rows: number): Compiled | undefined {
  const resolved = expression.map((clause) => resolve(clause, vocabulary));
  const clauses = resolved.filter(({ terms, phrases }) => terms.length + phrases.length > 0);
  if (resolved.some((clause) => !clause.negated && !clauses.includes(clause))) return undefined;

  const rarity = (term: string): number => Math.log((rows + 1) / (rowsWith(vocabulary, term) + 0.5));
  const weigh = ({ terms, phrases }: Resolved): number =>
    Math.max(...terms.map(rarity), ...phrases.map((phrase) => phrase.reduce((sum, term) => sum + rarity(term), 0)));
  const weight = clauses.reduce((sum, clause) => sum + (clause.negated ? 0 : weigh(clause)), 0);

  // Plain words go into one query, which is twice as fast as a boolean query of them.
  const isPlain = ({ negated, terms, phrases }: Resolved): boolean =>
    !negated && terms.length === 1 && phrases.length === 0;
  const plain = new Set(clauses.filter(isPlain).flatMap(({ terms }) => terms));
  const mostRows = Math.min(rows, ...[...plain].map((term) => rowsWith(vocabulary, term)));
  const parts = clauses
    .filter((clause) => !isPlain(clause))
    .map((clause): [Occur, TextQuery] => [clause.negated ? 'MUST_NOT' : 'MUST', anyOf(clause)]);
  if (plain.size > 0) parts.push(['MUST', termsQuery('AND', plain)]);
  return { query: booleanQuery(parts), weight, mostRows, narrowed: clauses.some((clause) => clause.narrowed) };
}
