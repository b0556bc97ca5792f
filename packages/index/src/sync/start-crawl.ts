import type { JobStatus, ReadContext } from '@bite/host';
import { crawlJob } from '../jobs.ts';
import type { SourceName } from '../store/sources.ts';
import type { CrawlInput } from './worker.ts';

/** Gives the running job instead, where one was asked for the very same. */
export function startCrawl(
  sources: readonly SourceName[],
  options: CrawlInput['options'],
  context: ReadContext,
): JobStatus & { started: boolean } {
  const input = { sources: sources.map(({ app, route }) => ({ app, route })), options };
  return context.jobs.start(crawlJob, input, { key: JSON.stringify(input) });
}
