import { defineJob } from '@bite/host';
import type { Begun } from './group.ts';
import type { Tally } from './schemas.ts';

export interface BulkWork {
  groups: Begun[];
  /** How many of the previewed messages had already changed at the confirm. */
  leftAlone: number;
}

export interface BulkCheckpoint {
  /** How many changes Mail was asked for, and how many of them one by one. */
  asked: number;
  oneByOne: number;
}

export const bulkJob = defineJob<BulkWork, BulkCheckpoint, Tally>({
  name: 'mail-bulk',
  changes: 'apple',
  run: async (work, context) => (await import('./ranges.ts')).runBulk(work, context),
});
