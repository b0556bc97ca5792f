import { join } from 'node:path';
import type { Host } from '@bite/host';
import { scriptingMemory } from '@bite/kit/memory';
import type { ListedAccount } from '../reader.ts';

interface Facts {
  accounts: readonly ListedAccount[];
  /** Of the crawl under way. */
  progress: { processed: number; found: number };
  /** When the last crawl listed the mailboxes, and the time of the newest message that it left out of the index. */
  coverage: { listedAt: number; lacksUntil?: number };
}

export const { recall, remember } = scriptingMemory<Facts>('mail');

/** Held for as long as a crawl keeps Mail busy. */
export const crawlLockPath = ({ stateDir }: Host): string => join(stateDir, 'mail', 'crawl.lock');
