import { fold } from '@bite/kit/fold';

const TERM = /(-?)(?:"([^"]*)"|(\S+))/g;

/** Words, phrases, `-word` and `OR`, each as a part of the text. Gives where the first one is, or -1. */
export function matcherOf(query: string): (folded: string) => number {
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
