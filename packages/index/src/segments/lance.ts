import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { BiteError } from '@bite/host';

// A search calls LanceDB's native module itself. Its JavaScript, with Arrow's, takes longer to load than
// the rest of a first search, so only the worker that builds segments uses that.

export type TextQuery = { readonly queryType: string };
export type Occur = 'MUST' | 'MUST_NOT' | 'SHOULD';

interface NativeQuery {
  fullTextSearch(query: { query: TextQuery }): void;
  selectColumns(columns: string[]): void;
  withRowId(): void;
  fastSearch(): void;
  limit(limit: number): void;
  /** Each batch is an Arrow file. */
  execute(rowsPerBatch: number): Promise<{ next(): Promise<Buffer | null> }>;
}

export interface NativeTable {
  query(): NativeQuery;
}

interface Native {
  Session: new (indexCacheBytes: bigint, metadataCacheBytes: bigint) => object;
  Connection: {
    'new': (uri: string, options: object) => Promise<{ openTable(name: string, namespace: []): Promise<NativeTable> }>;
  };
  JsFullTextQuery: {
    matchQuery(
      terms: string,
      column: string,
      boost: number,
      fuzziness: number,
      maxExpansions: number,
      operator: 'AND' | 'OR',
      prefixLength: number,
    ): TextQuery;
    phraseQuery(terms: string, column: string, slop: number): TextQuery;
    booleanQuery(parts: [Occur, TextQuery][]): TextQuery;
  };
}

export const COLUMN = 'terms';

const INDEX_CACHE_BYTES = 32n << 20n;
const METADATA_CACHE_BYTES = 4n << 20n;
const MOST_THREADS = 4;

let native: Native | undefined;
let session: object | undefined;

export function loadLance(): Native {
  if (native) return native;
  // LanceDB reads these once. By itself it would leave two cores unused, and log to stderr.
  const threads = String(Math.min(availableParallelism(), MOST_THREADS));
  process.env.LANCE_CPU_THREADS ??= threads;
  process.env.LANCE_FTS_NUM_SHARDS ??= threads;
  process.env.LANCEDB_LOG ??= 'off';
  const platform = `${process.platform}-${process.arch}`;
  try {
    const name = `@lancedb/lancedb-${platform}${process.platform === 'linux' ? '-gnu' : ''}`;
    return (native = createRequire(import.meta.url)(name) as Native);
  } catch (cause) {
    throw new BiteError('index_unavailable', `Search needs LanceDB, which is not installed for ${platform}.`, {
      fix:
        platform === 'darwin-x64'
          ? "LanceDB has no Intel build. On Apple silicon, install the arm64 Node; otherwise use each app's own search tool."
          : "Reinstall bite with its optional dependencies. Each app's own search tool works without them.",
      cause,
    });
  }
}

export async function openTable(folder: string, name: string): Promise<NativeTable> {
  const { Connection, Session } = loadLance();
  session ??= new Session(INDEX_CACHE_BYTES, METADATA_CACHE_BYTES);
  return (await Connection.new(folder, { session })).openTable(name, []);
}

export const termsQuery = (operator: 'AND' | 'OR', terms: Iterable<string>): TextQuery =>
  loadLance().JsFullTextQuery.matchQuery([...terms].join(' '), COLUMN, 1, 0, 50, operator, 0);

export const phraseQuery = (terms: readonly string[]): TextQuery =>
  loadLance().JsFullTextQuery.phraseQuery(terms.join(' '), COLUMN, 0);

/** A single part needs no wrapping, which would make it slower. */
export const booleanQuery = (parts: [Occur, TextQuery][]): TextQuery =>
  parts.length === 1 && parts[0] ? parts[0][1] : loadLance().JsFullTextQuery.booleanQuery(parts);
