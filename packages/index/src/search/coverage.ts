import type { ErrorReport, z } from '@bite/host';
import { formatTime } from '@bite/kit/dates';
import { Index } from '../open-index.ts';
import type { coverageShape } from '../shapes.ts';
import { countUnsearchable } from '../segments/policy.ts';
import type { Catalog } from '../store/catalog.ts';
import { countMissingBodies, findSource } from '../store/sources.ts';
import type { Unreadable } from '../sync/feed.ts';
import { isServed, type Served } from './served.ts';

export type Coverage = z.input<typeof coverageShape>;

const itemsAre = (count: number): string => (count === 1 ? '1 item is' : `${count} items are`);

const unavailable = (app: string, { message, fix }: ErrorReport): Coverage => ({
  app,
  state: 'unavailable',
  missing: message,
  fix,
});

/** What a search of this app can find now, what it cannot, and what would help. */
export function coverageOf(catalog: Catalog, served: Served | Unreadable): Coverage {
  if (!isServed(served)) return unavailable(served.app, served.error);
  const { feed, exclusion, error, refusal } = served;
  const { app } = feed;
  if (refusal) return unavailable(app, refusal);
  if (served.state === 'forgotten') {
    return { app, state: 'forgotten', fix: "Use the app's own tools. index_wipe ends the forgetting." };
  }
  const source = findSource(catalog, feed);
  if (!source && error) return unavailable(app, error);
  if (!source) return { app, state: 'indexing', missing: 'Nothing is indexed yet.', fix: 'Search again shortly.' };

  const waiting = (source.remaining ?? 0) + countUnsearchable(catalog, source.source);
  const bodies = countMissingBodies(catalog, source.source);
  const stopped = error?.message ?? source.stopped;
  const isBehind = served.state === 'behind' || waiting > 0;
  const missing = [
    stopped && `Indexing stopped: ${stopped}`,
    waiting > 0 && `${itemsAre(waiting)} not searchable yet; the newest come first.`,
    bodies > 0 && `${itemsAre(bodies)} indexed without a body.`,
    source.damaged > 0 && `${itemsAre(source.damaged)} damaged.`,
    exclusion.forgotten.size > 0 && 'Some of it is forgotten.',
    bodies > 0 && Index.of(feed.context.host).choices.read().noBody && 'index_rebuild with no_body false adds bodies.',
    feed.gap,
  ].filter(Boolean);
  const { state, fix }: Pick<Coverage, 'state' | 'fix'> = stopped
    ? { state: 'stale', fix: error?.fix ?? 'index_rebuild tries again.' }
    : isBehind
      ? { state: 'indexing', fix: 'Search again shortly; index_status shows the progress.' }
      : feed.live
        ? { state: 'live' }
        : { state: 'crawled', fix: 'index_rebuild fetches what has changed since.' };
  const as_of = state !== 'live' && source.crawledAt ? formatTime(source.crawledAt) : undefined;
  return { app, state, as_of, missing: missing.join(' ') || undefined, fix };
}
