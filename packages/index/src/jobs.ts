import { defineJob, type Job } from '@bite/host';
import type { Wait } from './sync/wait-for-app.ts';
import type { CrawlInput, CrawlResult } from './sync/worker.ts';

export const crawlJob = defineJob<CrawlInput, true, CrawlResult>({
  name: 'index_crawl',
  changes: 'local',
  run: async (input, context) => (await import('./sync/worker.ts')).crawlInWorker(input, context),
});

/** Its checkpoint is the app that it waits for. */
export const waitJob = defineJob<Wait, string>({
  name: 'index_wait',
  changes: 'local',
  run: async (input, context) => (await import('./sync/wait-for-app.ts')).crawlOnceOpen(input, context),
});

export const upkeepJob = defineJob<null>({
  name: 'index_upkeep',
  changes: 'local',
  run: async (_input, context) => (await import('./sync/worker.ts')).upkeepInWorker(context),
});

export const jobs: readonly Job[] = [crawlJob, waitJob, upkeepJob];
