import { type CrawlRequest, digest, z } from '@bite/host';
import { isDiscarded } from '../places.ts';
import type { Mailbox } from '../reader.ts';
import { changedFiles, hasTouchedFolder, type Lacking, watchList } from './late-bodies.ts';
import type { View } from './view.ts';

/** What a finished crawl leaves behind, so that the next one can tell cheaply what is new. */
const checkpoint = z.object({
  version: z.literal(1),
  /** A digest of the visible mailboxes. */
  places: z.string(),
  /** Of the database's files, if they had settled. */
  fingerprint: z.string().optional(),
  lastRow: z.number(),
  /** Of every message up to that row. */
  checksum: z.string(),
  watched: watchList,
});
type Checkpoint = z.output<typeof checkpoint>;

interface Changes {
  /** Newest first, each with the stamp of its state in the database. */
  stamps: Map<number, string>;
  /** The index's ids for those of them that it has. */
  indexedAs: Map<number, string>;
  gone: string[];
  /** Messages that are as they were in the database, and whose text the index lacks. */
  lacking: Lacking[];
  /** Its watch list still lacks those, and what this crawl will find lacking. */
  next: Checkpoint;
}

/** Some disks keep times in whole seconds. */
const FILE_CLOCK_LAG_MS = 1000;
const PRIME = 2_147_483_647;
const mix = (columns: readonly string[]): string =>
  columns.reduce((mixed, column) => `(${mixed} * 48271 + ifnull(${column}, 0)) % ${PRIME}`, 'm.ROWID');
/** A number for all that the database says of a message. Its subject, sender and preview are rows that never change. */
const STATE = mix([
  'm.mailbox',
  'm.date_received',
  'm.subject',
  'm.sender',
  'm.summary',
  'm.size',
  `m.message_id % ${PRIME}`,
  'm.read + 2 * m.flagged + 4 * m.deleted',
]);
/** What follows this in a stamp is the size of a file whose text was lacking. */
export const LACKING = '!';

const describe = (mailboxes: readonly Mailbox[]): unknown =>
  mailboxes.map((one) => [one.id, one.role, isDiscarded(one)]);

function parseCheckpoint(cursor: string | undefined): Checkpoint | undefined {
  return cursor ? checkpoint.safeParse(JSON.parse(cursor)).data : undefined;
}

/** In one statement, so of one moment. Terms are squared, or one message read and another made unread would cancel out. */
function survey(view: View, seenRow: number): [lastRow: number, added: number, before: string, now: string] {
  return view.store.envelope.json(
    `SELECT json_array(lastRow, added, messages.before || ':' || labels.before, messages.now || ':' || labels.now)
     FROM (SELECT ifnull(max(row), 0) AS lastRow, count(*) FILTER (WHERE row > ?1) AS added,
             ifnull(sum(n * n % ${PRIME}) FILTER (WHERE row <= ?1), 0) AS before, ifnull(sum(n * n % ${PRIME}), 0) AS now
           FROM (SELECT m.ROWID AS row, ${STATE} AS n FROM messages m LIMIT -1)) messages,
          (SELECT ifnull(sum(n * n % ${PRIME}) FILTER (WHERE row <= ?1), 0) AS before, ifnull(sum(n * n % ${PRIME}), 0) AS now
           FROM (SELECT message_id AS row, (message_id * 1103515245 + mailbox_id * 48271) % ${PRIME} AS n FROM labels)) labels`,
    seenRow,
  );
}

/** The visible messages that meet a condition, newest first. */
export function stampsOf(view: View, condition: string): Map<number, string> {
  const [rows, dates, states, filings] = view.store.envelope.json<[number[], number[], number[], string[]]>(
    `SELECT json_array(json_group_array(m.ROWID), json_group_array(ifnull(m.date_received, 0)), json_group_array(${STATE}),
       json_group_array(m.mailbox || ifnull((SELECT ',' || group_concat(mailbox_id) FROM labels WHERE message_id = m.ROWID), '')))
     FROM messages m WHERE ${condition} AND ${view.visible}`,
  );
  const digests = new Map(
    [...new Set(filings)].map((filing) => {
      const [home = 0, ...labels] = filing.split(',').map(Number);
      return [filing, digest(describe(view.mailboxesOf(home, labels)), 10)];
    }),
  );
  const order = [...rows.keys()].sort((a, b) => (dates[b] as number) - (dates[a] as number) || b - a);
  return new Map(order.map((at) => [rows[at] as number, `${states[at]}${digests.get(filings[at] as string)}`]));
}

/** Compares every message with the index. */
async function compareAll(view: View, request: CrawlRequest): Promise<Omit<Changes, 'next'>> {
  const known = await request.known();
  const changes = { stamps: stampsOf(view, 'TRUE'), indexedAs: new Map<number, string>(), gone: [] as string[] };
  const lacking: Lacking[] = [];
  for (const [id, stamp] of known) {
    const row = Number.parseInt(id, 10);
    const [state, size] = stamp.split(LACKING);
    const now = changes.stamps.get(row);
    if (now === undefined || changes.indexedAs.has(row)) changes.gone.push(id);
    else if (now !== state || request.options.full) changes.indexedAs.set(row, id);
    else {
      changes.stamps.delete(row);
      if (size !== undefined) lacking.push([row, Number(size)]);
    }
  }
  return { ...changes, lacking };
}

/** Of the messages whose text is lacking, takes up again those whose file has changed. */
function withLateBodies(view: View, changes: Changes, since: number): Changes {
  const late = changedFiles(view, changes.lacking, since);
  for (const [row, stamp] of stampsOf(view, `m.ROWID IN (${[...late].join()})`)) changes.stamps.set(row, stamp);
  return { ...changes, lacking: changes.lacking.filter(([row]) => !late.has(row)) };
}

/** No scan if the files are untouched, and no comparing if mail only arrived. */
async function changedRows(view: View, request: CrawlRequest, parsed: Checkpoint | undefined): Promise<Changes> {
  const places = digest(describe(view.places.mailboxes));
  const fingerprint = view.store.envelope.fingerprint();
  const last = parsed?.places === places && !hasTouchedFolder(view, parsed.watched) ? parsed : undefined;
  const none = { stamps: new Map(), indexedAs: new Map(), gone: [], lacking: last?.watched.newest ?? [] };
  if (fingerprint !== undefined && last?.fingerprint === fingerprint) return { ...none, next: last };

  const [lastRow, added, before, checksum] = survey(view, last?.lastRow ?? 0);
  const next = { version: 1 as const, places, fingerprint, lastRow, checksum };
  // A gap among the new rows is a message that came and went, which an interrupted crawl may have indexed.
  if (last?.checksum === before && added === lastRow - last.lastRow) {
    const stamps = stampsOf(view, `m.ROWID BETWEEN ${last.lastRow + 1} AND ${lastRow}`);
    return { ...none, stamps, next: { ...next, watched: last.watched } };
  }
  const watched = { newest: [], folders: [], since: Date.now() - FILE_CLOCK_LAG_MS };
  return { ...(await compareAll(view, request)), next: { ...next, watched } };
}

/** What differs from the index, at the least cost. */
export async function findChanges(view: View, request: CrawlRequest): Promise<Changes> {
  const parsed = request.options.full ? undefined : parseCheckpoint(request.cursor);
  return withLateBodies(view, await changedRows(view, request, parsed), parsed?.watched.since ?? 0);
}
