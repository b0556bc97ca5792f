import type { Job, JobStatus, ReadContext } from '@bite/host';
import { crawlJob } from '../jobs.ts';
import type { SourceName } from '../store/sources.ts';
import type { CrawlInput } from './worker.ts';

/** Gives the running job instead, where one was asked for the very same. */
export function startCrawl(
  sources: readonly SourceName[],
  options: CrawlInput['options'],
  context: ReadContext,
  job: Job<CrawlInput> = crawlJob,
): JobStatus & { started: boolean } {
  const input = { sources: sources.map(({ app, route }) => ({ app, route })), options };
  return context.jobs.start(job, input, { key: JSON.stringify(input) });
}

/** The sources of a job that `startCrawl` started. */
export const sourcesOfJob = ({ key }: JobStatus): SourceName[] => (JSON.parse(key as string) as CrawlInput).sources;
