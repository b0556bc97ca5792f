import type { ReadContext } from '../api/context.ts';
import type { Batch, CrawlRequest } from '../api/source.ts';
import type { HostConfig } from '../config/schema.ts';
import type { CallContext } from './context.ts';

/** Runs an app's source and fires `ingest` for each batch, under the config as it is at that batch. */
export async function crawl(request: CrawlRequest, given: ReadContext): Promise<void> {
  const context = given as CallContext;
  const { host, plugin } = context;
  if (!plugin?.source) return;
  const { route } = await plugin.source.access(context);
  let hidden: { config: HostConfig; ids: Set<string | undefined> } | undefined;

  async function withoutHidden(batch: Batch): Promise<Batch> {
    if (!host.hiding.hidesPlaces) return batch;
    if (hidden?.config !== host.config) {
      const places = (await plugin?.places?.(context)) ?? [];
      hidden = {
        config: host.config,
        ids: new Set(places.filter((place) => host.isHidden(place)).map((place) => place.id)),
      };
    }
    const { ids } = hidden;
    return {
      ...batch,
      upsert: batch.upsert.filter((item) => !ids.has(item.account) && !item.containers.some((id) => ids.has(id))),
    };
  }

  for await (const batch of plugin.source.crawl(request, context)) {
    context.signal.throwIfAborted();
    host.configFile.refresh();
    if (!host.plugins.includes(plugin)) return;
    await host.hooks.ingest.promise({ app: plugin.name, route, batch: await withoutHidden(batch) }, context);
  }
}
