import { availableParallelism } from 'node:os';
import { BiteError } from '@bite/host';
import type * as LanceDb from '@lancedb/lancedb';

export type Lance = typeof import('./lancedb.ts');

export const COLUMN = 'terms';

const INDEX_CACHE_BYTES = 48n << 20n;
const METADATA_CACHE_BYTES = 8n << 20n;

let loading: Promise<{ lance: Lance; session: LanceDb.Session }> | undefined;

async function load(): Promise<{ lance: Lance; session: LanceDb.Session }> {
  // LanceDB reads these once. By itself it would leave two cores unused, and log to stderr.
  const threads = String(Math.min(availableParallelism(), 4));
  process.env.LANCE_CPU_THREADS ??= threads;
  process.env.LANCE_FTS_NUM_SHARDS ??= threads;
  process.env.LANCEDB_LOG ??= 'off';
  try {
    const lance = await import('./lancedb.ts');
    return { lance, session: new lance.Session(INDEX_CACHE_BYTES, METADATA_CACHE_BYTES) };
  } catch (cause) {
    const platform = `${process.platform}-${process.arch}`;
    throw new BiteError('index_unavailable', `Search needs LanceDB, which is not installed for ${platform}.`, {
      fix:
        platform === 'darwin-x64'
          ? "LanceDB has no Intel build. On Apple silicon, install the arm64 Node; otherwise use each app's own search tool."
          : "Reinstall bite with its optional dependencies. Each app's own search tool works without them.",
      cause,
    });
  }
}

export async function loadLance(): Promise<Lance> {
  loading ??= load();
  return (await loading).lance;
}

export async function connect(folder: string): Promise<LanceDb.Connection> {
  loading ??= load();
  const { lance, session } = await loading;
  return lance.connect(folder, { session });
}
