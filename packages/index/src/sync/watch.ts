import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadContext } from '@bite/host';
import { Index } from '../open-index.ts';
import type { Catalog } from '../store/catalog.ts';
import { allSources, findSource } from '../store/sources.ts';
import { appsOf, openFeed } from './feed.ts';
import { followerOf, type Standing } from './follow.ts';

/** A search catches up by itself, so this only keeps its share small. */
const WATCH_EVERY_MS = 3000;

async function look(catalog: Catalog, context: ReadContext): Promise<void> {
  const follower = followerOf(catalog);
  const standings: Standing[] = [];
  for (const app of appsOf(context).filter(({ name }) => allSources(catalog).some((state) => state.app === name))) {
    // An app that cannot be read now is the next search's to report.
    const feed = await openFeed(app, context).catch(() => undefined);
    if (feed && findSource(catalog, feed)) standings.push(await follower.catchUp(feed));
  }
  follower.delegate(standings, context);
}

/** In a server, follows the sources that have been indexed. It never begins an index. */
export async function watch(context: ReadContext, signal: AbortSignal): Promise<void> {
  const index = Index.of(context.host);
  let lastFailure = '';
  while (!signal.aborted) {
    try {
      await sleep(WATCH_EVERY_MS, undefined, { signal, ref: false });
      // This makes the host read a changed config.
      await context.visible([]);
      if (!index.blocked) await index.useIfPresent((catalog) => look(catalog, context));
    } catch (error) {
      const { message } = error as Error;
      if (!signal.aborted && message !== lastFailure) console.error(`bite: the index is not following: ${message}`);
      lastFailure = message;
    }
  }
}
