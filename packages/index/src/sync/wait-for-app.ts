import type { ReadContext } from '@bite/host';
import { appsOf } from './feed.ts';
import { startCrawl } from './start-crawl.ts';
import type { CrawlInput } from './worker.ts';

/** A job of its own, so that a closed app holds up neither the other apps nor a caller who waits for their crawl. */
export async function crawlOnceOpen({ sources, options }: CrawlInput, context: ReadContext): Promise<void> {
  for (const name of sources) {
    const [plugin] = appsOf(context, name.app);
    if (await plugin?.source.untilOpen?.(context.as(name.app))) startCrawl([name], options, context);
  }
}
