import type { JobContext } from '@bite/host';
import type { SourceName } from '../store/sources.ts';
import { appsOf } from './feed.ts';
import { startCrawl } from './start-crawl.ts';
import type { CrawlInput } from './worker.ts';

export type Wait = SourceName & Pick<CrawlInput, 'options'>;

/** A job of its own, so that a closed app holds up neither the other apps nor a caller who waits for their crawl. */
export async function crawlOnceOpen({ app, route, options }: Wait, context: JobContext<string>): Promise<void> {
  context.save(app);
  const [plugin] = appsOf(context, app);
  if (await plugin?.source.untilOpen?.(context.as(app))) startCrawl([{ app, route }], options, context);
}
