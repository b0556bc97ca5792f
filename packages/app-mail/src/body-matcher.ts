import { fold } from '@bite/kit/fold';
import { findFolded, snippetAt } from '@bite/kit/snippet';
import { formatAddress } from './message-row.ts';
import type { MessageRow } from './reader.ts';

const TERM = /(-?)(?:"([^"]*)"|(\S+))/g;

/** Words, phrases, `-word` and `OR`, each as a part of the text. Gives where the first one is, or -1. */
function matcherOf(query: string): (folded: string) => number {
  const groups: string[][] = [];
  const excluded: string[] = [];
  let joins = false;
  for (const [whole, minus, phrase, word = ''] of query.matchAll(TERM)) {
    const term = fold(phrase ?? word.replace(/\*$/, ''));
    if (minus) excluded.push(term);
    else if (joins) groups.at(-1)?.push(term);
    else if (whole !== 'OR' || groups.length === 0) groups.push([term]);
    joins = whole === 'OR';
  }
  return (folded) => {
    const places = groups.map((terms) => Math.max(...terms.map((term) => folded.indexOf(term))));
    return places.includes(-1) || excluded.some((term) => folded.includes(term)) ? -1 : (places[0] ?? 0);
  };
}

/** Searches a message where no index can. Gives the words around the match, if there is one. */
export function snippetFinder(query: string): (message: MessageRow, texts: readonly string[]) => string | undefined {
  const matcher = matcherOf(query);
  return ({ subject, from }, texts) => {
    const text = [...texts, subject, from ? formatAddress(from) : ''].join(' ').replace(/\s{2,}|[^\S ]/g, ' ');
    const offset = findFolded(text, matcher);
    return offset < 0 ? undefined : snippetAt(text, offset);
  };
}
