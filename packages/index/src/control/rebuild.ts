import type { Plan, ReadContext } from '@bite/host';
import { Index } from '../open-index.ts';
import { findNamed } from '../search/places.ts';
import { loadLance } from '../segments/lance.ts';
import { isFeed, openFeeds } from '../sync/feed.ts';
import { startCrawl } from '../sync/start-crawl.ts';
import type { CrawlInput } from '../sync/worker.ts';

interface RebuildInput {
  app?: string;
  mailbox?: string;
  window_days?: number;
  full?: boolean;
  no_body?: boolean;
}

interface Rebuild extends CrawlInput {
  noBody: boolean | undefined;
  unavailable: string[];
}

interface Started {
  started?: true;
  already_running?: true;
  job: string;
  pid: number;
  window_days?: number;
  unavailable?: string[];
  note: string;
}

export async function planRebuild(
  input: RebuildInput,
  context: ReadContext,
): Promise<Plan<Rebuild, Record<string, never>>> {
  Index.of(context.host).refuseIfBlocked();
  loadLance();
  const feeds = await openFeeds(context, input.app, { mayAsk: true });
  const unreadable = feeds.flatMap((feed) => (isFeed(feed) ? [] : feed));
  if (unreadable[0] && unreadable.length === feeds.length) throw unreadable[0].error;
  const named = await findNamed(feeds, { container: input.mailbox });
  const sources = [...named.keys()].map(({ app, route }) => ({ app, route }));
  return {
    data: {
      sources,
      options: { windowDays: input.window_days, container: input.mailbox, full: input.full || undefined },
      noBody: input.no_body,
      unavailable: unreadable.map(({ app, error }) => `${app}: ${error.message}`),
    },
    summary: `Index ${sources.map(({ app }) => app).join(', ')}`,
    places: [...named.values()].flatMap(({ containers }) => containers ?? []),
    preview: {},
  };
}

export function startRebuild({ sources, options, noBody, unavailable }: Rebuild, context: ReadContext): Started {
  const { choices } = Index.of(context.host);
  const changesBodies = noBody !== undefined && noBody !== choices.read().noBody;
  if (changesBodies) choices.setNoBody(noBody);
  const { id, pid, started } = startCrawl(sources, { ...options, ...(changesBodies && { full: true }) }, context);
  return {
    ...(started ? { started } : { already_running: true }),
    job: id,
    pid,
    window_days: options?.windowDays,
    ...(unavailable.length > 0 && { unavailable }),
    note: 'Search works meanwhile, on the newest items first. index_status shows the progress.',
  };
}
