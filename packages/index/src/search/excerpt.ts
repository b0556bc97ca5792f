import { findFolded, snippetAt } from '@bite/kit/snippet';
import type { Text } from '../text/document.ts';
import type { Expression } from '../text/query.ts';

export interface Excerpt {
  snippet: string;
  /** Where in the body the match is; 0 where it is elsewhere. */
  bodyOffset: number;
}

/** Shows the longest part of the query that a text has, since that is likely the rarest. */
export function excerpterOf(expression: Expression = []): (text: Text) => Excerpt {
  const patterns = expression
    .filter(({ negated }) => !negated)
    .map(({ anyOf }) => anyOf.flatMap(({ spelling }) => spelling ?? []).join('|'))
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((source) => new RegExp(source));
  const locate = (folded: string): number => {
    for (const pattern of patterns) {
      const offset = folded.search(pattern);
      if (offset >= 0) return offset;
    }
    return -1;
  };
  const find = (text: string): number => (patterns.length > 0 && text ? findFolded(text, locate) : -1);
  return ({ body, quoted }) => {
    const inBody = find(body);
    if (inBody >= 0) return { snippet: snippetAt(body, inBody), bodyOffset: inBody };
    const inQuote = find(quoted);
    return { snippet: inQuote >= 0 ? `> ${snippetAt(quoted, inQuote)}` : snippetAt(body, 0), bodyOffset: 0 };
  };
}
