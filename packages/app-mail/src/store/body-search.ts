import type { Found, Hit, ReadContext } from '@bite/host';
import { snippetFinder } from '../body-matcher.ts';
import { type Position, positionOf } from '../position.ts';
import type { MessageFilter, MessagePage } from '../reader.ts';
import type { Selection } from './selection.ts';
import type { StoredMessage, View } from './view.ts';

export interface Request {
  view: View;
  selection: Selection;
  filter: MessageFilter & { body: string };
  after: Position | undefined;
  limit: number;
}

/** Up to one more than `limit` matches, and where to go on if the search stopped early. */
export interface Matches extends Pick<MessagePage, 'source' | 'scanned' | 'bodiesMissing' | 'note'> {
  messages: StoredMessage[];
  stoppedAt?: Position;
  /** Some messages that may match were out of reach. */
  isPartial?: boolean;
}

/** How many of the index's hits one call sifts by the filters that the index does not know. */
const MOST_HITS = 10_000;
const MOST_IDS = 3000;

/** The ids of all that passes the other filters, where that is little. Sifting hits for those would take long. */
function idsIfFew({ view, selection, after }: Request): string[] | undefined {
  const rows = selection.rows({ after, once: false, limit: MOST_IDS + 1 });
  return rows.length > MOST_IDS ? undefined : view.messages(rows).map(({ id }) => id);
}

function gapIn({ complete, hasForgotten }: Found): string | undefined {
  if (!complete) return 'The index is still being built, newest mail first, so older matches may be missing.';
  return hasForgotten ? 'The index has forgotten some of these mailboxes. force_live reads them too.' : undefined;
}

/** The index finds the words, and the store has the last word on all else. Undefined while no index can answer. */
export async function searchIndex(
  request: Request,
  context: ReadContext,
  ids?: string[],
): Promise<Matches | undefined> {
  const { view, selection, filter, after, limit } = request;
  const { body: text, since, unread, flagged } = filter;
  const until = after?.[0] ?? filter.until;
  const query = {
    app: 'mail',
    text,
    containers: filter.mailboxes.map(({ id }) => id),
    ids,
    since,
    until,
    unread,
    flagged,
  };
  const hits = new Map<number, Hit>();
  for (let [offset, size] = [0, limit + 5]; ; offset += size, size = Math.min(size * 4, MOST_HITS - offset)) {
    const found = await context.host.hooks.search.promise({ ...query, sort: 'newest', offset, limit: size }, context);
    if (!found || (!found.complete && offset + found.hits.length === 0)) return undefined;
    for (const hit of found.hits) hits.set(Number.parseInt(hit.id, 10), hit);
    // The index may have more of the second at which it stopped, in any order.
    const edge = found.truncated ? (found.hits.at(-1)?.date ?? 0) : Number.NEGATIVE_INFINITY;
    const isSpent = offset + size >= MOST_HITS;
    const rows = selection.rows({ among: [...hits.keys()], after, once: true, limit: limit + 1 });
    const messages = view
      .messages(rows, filter.mailboxes)
      .filter(({ id, row, received }) => hits.get(row)?.id === id && received > edge);
    if (found.truncated && messages.length <= limit && !isSpent) {
      const few = offset === 0 && !ids && idsIfFew(request);
      if (few) return searchIndex(request, context, few);
      continue;
    }
    const isStuck = edge === until;
    return {
      messages: messages.map((message) => ({ ...message, snippet: hits.get(message.row)?.snippet })),
      source: 'index',
      bodiesMissing: found.bodiesMissing,
      stoppedAt: found.truncated && !isStuck ? [edge, Number.MAX_SAFE_INTEGER] : undefined,
      isPartial: !found.complete || (found.truncated && messages.length <= limit),
      note: gapIn(found),
    };
  }
}

/** Reads the files of the newest `maxScan` messages that pass the other filters. */
export async function scanFiles({ view, selection, filter, after, limit }: Request, maxScan: number): Promise<Matches> {
  const { readSearchText } = await import('./texts.ts');
  const findSnippet = snippetFinder(filter.body);
  const rows = selection.rows({ after, once: true, limit: maxScan + 1 });
  const result = { messages: [] as StoredMessage[], source: 'store' as const, scanned: 0, bodiesMissing: 0 };
  const candidates = view.messages(rows.slice(0, maxScan), filter.mailboxes);
  for (const message of candidates) {
    const { own, quoted, attachmentNames, lacking } = readSearchText([
      message.row,
      view.store.folders.of(message.home),
    ]);
    const snippet = findSnippet(message, [own, quoted, ...attachmentNames]);
    result.scanned++;
    if (lacking !== undefined) result.bodiesMissing++;
    if (snippet !== undefined) result.messages.push({ ...message, snippet });
    if (result.messages.length > limit) return result;
  }
  const last = candidates.at(-1);
  if (rows.length <= maxScan || !last) return result;
  const note = `No index can answer yet, so only ${maxScan} messages were read. Go on with next_cursor, or run index_rebuild.`;
  return { ...result, stoppedAt: positionOf(last), note };
}
