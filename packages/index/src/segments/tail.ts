import type { Catalog } from '../store/catalog.ts';
import { readText } from '../store/texts.ts';
import { type Document, documentOf } from '../text/document.ts';
import type { Expression, Leaf } from '../text/query.ts';
import { type Matches, scoreOf } from './matches.ts';
import { termsLike } from './vocabulary.ts';
import { MOST_SCANNED } from './policy.ts';

/** BM25's constants as LanceDB has them, and the length of a usual document in characters. */
const [K1, B, USUAL_LENGTH] = [1.2, 0.75, 1500];

function counterOf(leaf: Leaf): (terms: string) => number {
  if ('pattern' in leaf) return (terms) => termsLike(terms, leaf.pattern).length;
  // A regex skips ahead, where `indexOf` would stop at every space.
  const phrase = new RegExp(`${` ${leaf.phrase.join(' ')}`.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?= )`, 'g');
  return (terms) => terms.match(phrase)?.length ?? 0;
}

/** Gives 0 for terms that do not match. */
function scorerOf(expression: Expression): (terms: string) => number {
  const clauses = expression.map(({ anyOf, negated = false }) => ({ negated, counters: anyOf.map(counterOf) }));
  const wanted = clauses.filter((clause) => !clause.negated).length;
  return (terms) => {
    let sum = 0;
    for (const { negated, counters } of clauses) {
      let count = 0;
      for (const counter of counters) count += counter(terms);
      if (count > 0 === negated) return 0;
      sum += (count * (K1 + 1)) / (count + K1 * (1 - B + (B * terms.length) / USUAL_LENGTH));
    }
    return sum / wanted;
  };
}

/** The docs that are in no segment yet, which a search scans. That makes an item searchable once it is stored. */
export class Tail {
  readonly #catalog: Catalog;
  readonly #bySource = new Map<number, Map<number, Document>>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  match(expression: Expression, sources: readonly number[], after: number, matches: Matches): void {
    let score: ReturnType<typeof scorerOf> | undefined;
    for (const source of sources) {
      for (const [doc, { own, whole }] of this.#documents(source, after)) {
        score ??= scorerOf(expression);
        const ownStrength = score(own);
        const strength = ownStrength || (whole ? score(whole) : 0);
        if (strength > 0) matches.add(doc, scoreOf(strength, ownStrength === 0));
      }
    }
  }

  /** How many of the documents that the last search scanned have the term. */
  frequency(term: string): number {
    const has = counterOf({ phrase: [term] });
    const documents = [...this.#bySource.values()].flatMap((ofSource) => [...ofSource.values()]);
    return documents.filter(({ own, whole = own }) => has(whole)).length;
  }

  /** A crawl stores the newest items first, so those are the ones scanned while it is ahead of the segments. */
  #documents(source: number, after: number): Map<number, Document> {
    const catalog = this.#catalog;
    return catalog.remember(`tail ${source} ${after}`, () => {
      const sql = `SELECT doc FROM items WHERE source = ? AND doc > ? LIMIT ${MOST_SCANNED}`;
      const before = this.#bySource.get(source);
      const documents = new Map<number, Document>();
      for (const doc of catalog.docs(sql, source, after)) {
        const known = before?.get(doc) ?? readText(catalog, doc);
        if (known) documents.set(doc, 'own' in known ? known : documentOf(known));
      }
      this.#bySource.set(source, documents);
      return documents;
    });
  }
}
