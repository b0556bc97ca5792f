import type { Host, ReadContext } from '@bite/host';
import { Index } from '../open-index.ts';
import { loadLance } from '../segments/lance.ts';
import { settings } from '../settings.ts';
import { isFeed, openFeeds } from './feed.ts';
import { followerOf } from './follow.ts';

const CHECK_EVERY_MS = 15 * 60_000;

const checkedAt = new WeakMap<Host, Map<string, number>>();

function isTimeToCheck(host: Host, app: string): boolean {
  const times = checkedAt.get(host) ?? new Map<string, number>();
  if (Date.now() - (times.get(app) ?? 0) < CHECK_EVERY_MS) return false;
  checkedAt.set(host, times.set(app, Date.now()));
  return true;
}

/** The tap on `refresh`. It starts an app's first crawl, or a later one that is due, and waits for neither. */
export async function refresh(app: string, context: ReadContext): Promise<void> {
  const index = Index.of(context.host);
  if (context.settings(settings).auto_refresh_hours === 0 || index.blocked || !isTimeToCheck(context.host, app)) return;
  try {
    loadLance();
    const feeds = (await openFeeds(context, app)).filter(isFeed);
    await index.use(async (catalog) => {
      const follower = followerOf(catalog);
      follower.delegate(await Promise.all(feeds.map((feed) => follower.catchUp(feed))), context);
    });
  } catch {
    // The read has its answer. `search`, `index_status` and `doctor` say what is wrong with the index.
  }
}
