import { join } from 'node:path';
import type { Host } from '@bite/host';
import { scriptingMemory } from '@bite/kit/memory';
import type { ListedAccount } from '../reader.ts';

export interface Coverage {
  /** When the last crawl listed the mailboxes. */
  listedAt: number;
  /** Whatever has arrived since has a higher row. */
  highestRow: number;
  /** The time of the newest message that it left out of the index. */
  lacksUntil?: number;
}

interface Facts {
  accounts: readonly ListedAccount[];
  /** Of the crawl under way. `window` is the day back to which it is reading now. */
  progress: { processed: number; found: number; window?: string };
  coverage: Coverage;
  /** Whether the user lets the index hold bodies, as the last crawl was told. */
  keepsBodies: boolean;
}

export const { recall, remember } = scriptingMemory<Facts>('mail');

/** Held for as long as a crawl keeps Mail busy. */
export const crawlLockPath = ({ stateDir }: Host): string => join(stateDir, 'mail', 'crawl.lock');
