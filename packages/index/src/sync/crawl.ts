import type { Batch, CrawlRequest, ReadContext } from '@bite/host';
import { Index } from '../open-index.ts';
import type { Catalog } from '../store/catalog.ts';
import { findSource, knownStamps, type SourceName, updateSource } from '../store/sources.ts';
import { clearWritten } from '../store/written.ts';
import { enforce, obey } from './exclusion.ts';
import { appsOf, type Feed, openFeed } from './feed.ts';
import { storeBatch } from './ingest.ts';

export interface CrawlPlan {
  options?: Omit<CrawlRequest['options'], 'noBody'>;
  /** Sees each batch once it is stored, and may throw to stop the crawl. */
  onBatch?: (batch: Batch) => void;
}

/** The crawls that this process is running, by the context that their batches arrive with. */
const running = new WeakMap<ReadContext, (batch: Batch) => Promise<void>>();

/** Whoever crawls a source holds this, so that an older reading cannot overwrite a newer one. */
export const crawlLock = ({ layout }: Catalog, { app, route }: SourceName): string => layout.lock('crawl', app, route);

/** The tap on `ingest`. A batch from outside our crawls is what a write has just changed. */
export async function ingest(app: string, batch: Batch, context: ReadContext): Promise<void> {
  const crawling = running.get(context);
  if (crawling) return crawling(batch);
  const index = Index.of(context.host);
  if (index.blocked) return;
  try {
    for (const plugin of appsOf(context, app)) {
      const feed = await openFeed(plugin, context);
      await index.use((catalog) => storeBatch(catalog, feed, batch));
    }
  } catch (error) {
    // The write itself has succeeded, and the next crawl will find it.
    console.error(`bite: the index missed a change: ${(error as Error).message}`);
  }
}

/** Brings one source level with its app. The caller holds its `crawlLock`. */
export async function crawl(catalog: Catalog, feed: Feed, { options = {}, onBatch }: CrawlPlan): Promise<void> {
  const context = feed.context.as(feed.app);
  const { host } = context;
  const { noBody } = Index.of(host).choices.read();
  const exclusion = await enforce(catalog, feed);
  if (exclusion.wholeApp) return;

  let state = findSource(catalog, feed);
  if (!state || state.restart || options.full || state.noBody !== Number(noBody)) {
    state = catalog.write(() => {
      const before = obey(catalog, feed, exclusion);
      if (options.full || before.noBody !== Number(noBody)) {
        catalog.sql("UPDATE stamps SET stamp = '' WHERE source = ?").run(before.source);
      }
      return updateSource(catalog, feed, { cursor: null, restart: 0, noBody: Number(noBody), damaged: 0 });
    });
  }
  const { source } = state;
  clearWritten(catalog, source);

  let { cursor } = state;
  let changed = false;
  running.set(context, async (batch) => {
    if (batch.upsert.length + batch.remove.length === 0 && (batch.cursor ?? cursor) === cursor) return;
    cursor = batch.cursor ?? cursor;
    changed = true;
    await storeBatch(catalog, feed, batch, { cursor, remaining: batch.remaining ?? null });
    onBatch?.(batch);
  });
  const known = async (): Promise<Map<string, string>> => knownStamps(catalog, source);
  await host.crawl({ cursor: cursor ?? undefined, known, options: { ...options, noBody } }, context);

  // The config may have changed while a batch was on its way.
  if (changed && (await enforce(catalog, feed)).wholeApp) return;
  // A live source that had nothing new costs a search no write.
  const wasLevel = feed.live && !changed && !state.backlog && !state.stopped && state.crawledAt !== null;
  if (wasLevel || !findSource(catalog, feed)) return;
  const finished = { backlog: 0, remaining: null, stopped: null, failures: 0, retryAt: 0 };
  catalog.write(() =>
    updateSource(catalog, feed, { ...finished, ...(!options.container && { crawledAt: Date.now() }) }),
  );
}
