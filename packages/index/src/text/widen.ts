import type { Expression, Leaf } from './query.ts';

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
export const withLongerWords = (expression: Expression): Expression | undefined =>
  widened(expression, (word) => ({ pattern: new RegExp(word, 'g'), spelling: word.replace(/y$/, '[yi]') }));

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

/** Only a word that occurs nowhere is taken for a slip. */
export const withNearSpellings = (expression: Expression, occurs: (word: string) => boolean): Expression | undefined =>
  widened(expression, (word) => {
    if (occurs(word)) return undefined;
    const near = oneEditFrom(word);
    return { pattern: new RegExp(` ${near} `, 'g'), spelling: `(?<![a-z0-9])${near}` };
  });
