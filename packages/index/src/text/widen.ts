import type { Expression, Leaf } from './query.ts';

export type Widening = 'longer' | 'near';

export const FEW = 3;
const LONG_WORD = 6;
const WIDENABLE = /^\p{L}{4,}$/u;

/** Gives each bare word another way to match, where `widen` has one. Undefined if none has. */
function widened(expression: Expression, widen: (word: string) => Leaf | undefined): Expression | undefined {
  const additions = expression.map(({ anyOf, negated }) =>
    anyOf.flatMap(({ word }) => (!negated && word && WIDENABLE.test(word) && widen(word)) || []),
  );
  if (additions.every((leaves) => leaves.length === 0)) return undefined;
  return expression.map((clause, place) => ({ ...clause, anyOf: [...clause.anyOf, ...(additions[place] ?? [])] }));
}

/** "Rechnung" also finds "Stromrechnung". */
const within = (word: string): Leaf => ({ pattern: new RegExp(word, 'g'), spelling: word.replace(/y$/, '[yi]') });

/** A regex source for the word with one letter added, changed, dropped or swapped with the next. */
function oneEditFrom(word: string): string {
  const letters = Array.from(word);
  const edits = letters.flatMap((letter, place) => {
    const [before, next, after] = [
      letters.slice(0, place).join(''),
      letters[place + 1] ?? '',
      letters.slice(place + 2),
    ];
    return [`[^ ]${letter}${next}`, `[^ ]?${next}`, next + letter].map((edit) => before + edit + after.join(''));
  });
  return `(?:${edits.join('|')}|${word}[^ ])`;
}

function near(word: string): Leaf {
  const source = oneEditFrom(word);
  return { pattern: new RegExp(` ${source} `, 'g'), spelling: `(?<![a-z0-9])${source}` };
}

interface Findings {
  found: number;
  frequency: (word: string) => number;
  /** Every stored item was searched. */
  isWhole: boolean;
}

/** Wider searches to try in turn, for one that found fewer than `FEW` items. */
export function* widenings(
  expression: Expression,
  { found, frequency, isWhole }: Findings,
): Generator<[Widening, Expression]> {
  const isAlone = expression.flatMap(({ anyOf }) => anyOf.filter(({ word }) => word)).length === 1;
  // A short, common word is inside too many others for them to be what was meant.
  const findsLittle = (word: string): boolean =>
    isAlone || (found === 0 && word.length >= LONG_WORD) || frequency(word) < FEW;
  const longer = widened(expression, (word) => (findsLittle(word) ? within(word) : undefined));
  if (longer) yield ['longer', longer];
  // Only a word that occurs nowhere is taken for a slip.
  if (found > 0 || !isWhole) return;
  const respelt = widened(expression, (word) => (frequency(word) === 0 ? near(word) : undefined));
  if (respelt) yield ['near', respelt];
}
