import { shorten } from '@bite/kit/snippet';

/** Runs that a tokenizer takes together, each with the fewest characters that a token of it usually holds. */
const RUNS: readonly (readonly [RegExp, number])[] = [
  // Letters beside a digit are a code, not a word.
  [/(?<=\d)[A-Za-z]+|[A-Za-z]+(?=\d)/y, 1.2],
  [/ ?[A-Z]?[a-z]+/y, 4],
  [/\d+/y, 3],
  [/ ?[A-Z]+(?![a-z])/y, 1.5],
  [/[":,{}[\]]+/y, 3],
  [/[ -~]/y, 1],
];

/** Errs on the high side, for ids and other scripts too, at no cost of a tokenizer's vocabulary. */
export function estimateTokens(value: unknown): number {
  const json = JSON.stringify(value);
  let tokens = 0;
  for (let at = 0; at < json.length; ) {
    const start = at;
    const run = RUNS.find(([pattern]) => {
      pattern.lastIndex = start;
      return pattern.test(json);
    });
    at = run ? run[0].lastIndex : start + 1;
    tokens += run ? Math.ceil((at - start) / run[1]) : Buffer.byteLength(json.charAt(start)) / 2;
  }
  return tokens;
}

/** How many rows of each list fit in that many tokens. The lists take turns, so that none crowds out another. */
export function share(lists: readonly (readonly unknown[])[], tokens: number): number[] {
  const taken = lists.map(() => 0);
  let left = tokens;
  for (let round = 0; taken.includes(round); round++) {
    for (const [at, rows] of lists.entries()) {
      if (taken[at] !== round || round >= rows.length) continue;
      const cost = estimateTokens(rows[round]);
      if (cost > left) continue;
      left -= cost;
      taken[at] = round + 1;
    }
  }
  return taken;
}

/** Every text but an id is cut to that length. */
export const shortened = <T>(value: T, most: number): T =>
  JSON.parse(JSON.stringify(value), (key, item: unknown) =>
    typeof item === 'string' && key !== 'id' ? shorten(item, most) : item,
  ) as T;
