import { defineJob, type Job } from '@bite/host';
import type { CrawlInput, CrawlResult } from './sync/worker.ts';

export const crawlJob = defineJob<CrawlInput, true, CrawlResult>({
  name: 'index_crawl',
  changes: 'local',
  run: async (input, context) => (await import('./sync/worker.ts')).crawlInWorker(input, context),
});

export const waitJob = defineJob<CrawlInput>({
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
