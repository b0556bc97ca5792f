import type { Place } from '@bite/host';
import { formatTime } from '@bite/kit/dates';
import type { SearchHit } from '../tools/search.ts';
import { type Excerpt, excerpterOf } from './excerpt.ts';
import type { Page } from './page.ts';
import type { Item } from './rank.ts';
import type { Served } from './served.ts';

const MOST_PARTICIPANTS = 5;

function toHit(item: Item, { feed }: Served, places: ReadonlyMap<string, Place>, excerpt: Excerpt): SearchHit {
  const { text, flags, date } = item;
  return {
    app: feed.app,
    id: text.id,
    account: places.get(item.account)?.name,
    container: places.get(item.containers[0] ?? '')?.name,
    title: text.title || undefined,
    snippet: excerpt.snippet || undefined,
    participants: text.people.length > 0 ? text.people.slice(0, MOST_PARTICIPANTS) : undefined,
    date: date === undefined ? undefined : formatTime(date),
    start_ms: date,
    updated_ms: text.updated,
    read: flags.unread === undefined ? undefined : !flags.unread,
    flagged: flags.flagged || undefined,
    junk: flags.junk || undefined,
    completed: flags.completed,
    score: item.score && Math.round(item.score * 1000) / 1000,
    open: { tool: feed.source.openWith, arguments: feed.source.locate?.(text, excerpt.bodyOffset) ?? { id: text.id } },
  };
}

export async function hitsOf({ items, expression }: Page, sources: ReadonlyMap<number, Served>): Promise<SearchHit[]> {
  const excerptOf = excerpterOf(expression);
  const hits: SearchHit[] = [];
  for (const [source, served] of sources) {
    if (!items.some((item) => item.source === source)) continue;
    // A hit is still of use without the names of its places.
    const places = new Map((await served.feed.places().catch(() => [])).map((place) => [place.id, place]));
    for (const [at, item] of items.entries()) {
      if (item.source === source) hits[at] = toHit(item, served, places, excerptOf(item.text));
    }
  }
  return hits;
}
