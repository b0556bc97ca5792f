import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type Connection, connect, Index, type Table } from '@lancedb/lancedb';
import type { Catalog } from '../store/catalog.ts';
import { type TextRow, unpack } from '../store/texts.ts';
import { documentOf } from '../text/document.ts';
import { COLUMN } from './lance.ts';
import { type Range, replaceSegments } from './list.ts';
import { TermCounter } from './term-counter.ts';

const ROWS_PER_READ = 250;
const FRAGMENT_CHARACTERS = 4_000_000;

/** The terms are final, so LanceDB only splits them. */
const FULL_TEXT = {
  baseTokenizer: 'whitespace',
  withPosition: true,
  lowercase: false,
  stem: false,
  removeStopWords: false,
  asciiFolding: false,
  maxTokenLength: 400,
} as const;

interface Fragment {
  rows: string[];
  docs: number[];
  size: number;
}

function* readFragments(catalog: Catalog, { first, last }: Range): Generator<Fragment> {
  let fragment: Fragment = { rows: [], docs: [], size: 0 };
  for (let next = first; next <= last; ) {
    const texts = catalog.read(() =>
      catalog
        .all<TextRow>('SELECT * FROM texts WHERE doc BETWEEN ? AND ? LIMIT ?', next, last, ROWS_PER_READ)
        .map((row) => ({ doc: row.doc, text: unpack(row) })),
    );
    for (const { doc, text } of texts) {
      const { own, whole } = documentOf(text);
      fragment.rows.push(own, ...(whole ? [whole] : []));
      fragment.docs.push(doc, ...(whole ? [-doc] : []));
      fragment.size += own.length + (whole?.length ?? 0);
      if (fragment.size < FRAGMENT_CHARACTERS) continue;
      yield fragment;
      fragment = { rows: [], docs: [], size: 0 };
    }
    next = (texts.at(-1)?.doc ?? last) + 1;
  }
  if (fragment.rows.length > 0) yield fragment;
}

/** JavaScript rests while LanceDB indexes, so its garbage would otherwise stay through the build's peak. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}

/** Gives the table, unless the range is empty. */
async function writeRows(
  connection: Connection,
  name: string,
  fragments: Iterable<Fragment>,
): Promise<Table | undefined> {
  let written: Promise<Table | undefined> = Promise.resolve(undefined);
  try {
    for (const { rows } of fragments) {
      const data = rows.map((terms) => ({ [COLUMN]: terms }));
      const table = await written;
      written = table ? table.add(data).then(() => table) : connection.createTable(name, data);
      // Lets the write reach LanceDB's threads, which then work while the next fragment is read.
      await Promise.race([written, sleep(2)]);
    }
  } finally {
    await written;
  }
  return written;
}

/** Builds a table for a range of docs beside the live ones. Until the catalog names it, it is only litter. */
export async function buildSegment(catalog: Catalog, range: Range, signal: AbortSignal): Promise<void> {
  const [name, builtAt] = [randomUUID(), Date.now()];
  const { segments } = catalog.layout;
  const counter = new TermCounter();
  const docs: Int32Array[] = [];
  let size = 0;
  function* counted(): Generator<Fragment> {
    for (const fragment of readFragments(catalog, range)) {
      signal.throwIfAborted();
      for (const terms of fragment.rows) counter.add(terms);
      docs.push(Int32Array.from(fragment.docs));
      size += fragment.size;
      yield fragment;
    }
  }
  const table = await writeRows(await connect(segments), name, counted());
  const [, vocabulary] = await Promise.all([
    table?.createIndex(COLUMN, { config: Index.fts(FULL_TEXT) }),
    sleep(2)
      .then(() => counter.finish())
      .finally(collectGarbage),
  ]);
  table?.close();
  // No search fetches a row, and a segment is built anew from the catalog. The rows would be a third of the index.
  rmSync(join(segments, `${name}.lance`, 'data'), { recursive: true, force: true });
  const count = docs.reduce((sum, rows) => sum + rows.filter((doc) => doc > 0).length, 0);
  replaceSegments(catalog, { name, ...range, docs: count, size, builtAt }, { docs, ...vocabulary });
}
