import { setImmediate as breathe } from 'node:timers/promises';
import { type Batch, type CrawlRequest, digest, type ReadContext, z } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import { Names } from '../names.ts';
import { storedChats } from '../places.ts';
import { type ChatDb, requireChatDb } from '../store/chat-db.ts';
import { chatsOf, handlesOf, type StoredChat } from '../store/chats.ts';
import { daysIn, type Listed, marksBefore, newestTime, slices, summaryBefore } from '../store/days.ts';
import { readMessages } from '../store/messages.ts';
import { lastRow } from '../store/outbox.ts';
import { type DateRange, LAST_DATE, nanosecondsFrom } from '../store/sql.ts';
import { Holdings, stampOf } from './holdings.ts';
import { passagesOf } from './passages.ts';

/**
 * Nearly every change falls in the last few days, "the tail". The cursor holds what the index has of
 * those and a summary of all before, so that a crawl compares just the tail until that summary differs.
 */
const cursorShape = z.object({
  version: z.literal(1),
  /** The first day of the tail, counted from 1970. */
  tailFrom: z.int(),
  /** The newest rows at the last full comparison. */
  last: z.object({ message: z.int(), chat: z.int(), handle: z.int() }),
  before: z.string(),
  marks: z.number(),
  /** Of the files when `marks` was last found to hold. */
  fingerprint: z.string().optional(),
  /** A digest of what the config hides. */
  hide: z.string(),
  tail: z.array(z.tuple([z.string(), z.string()])),
});
type Cursor = z.output<typeof cursorShape>;
type Horizon = Pick<Cursor, 'tailFrom' | 'last'>;

const TAIL_DAYS = 2;
/** The tail grows to this, and then everything is compared again. */
const LONGEST_TAIL_DAYS = 9;
const WATCHED_ROWS = 5000;
const SLICE_MESSAGES = 10_000;
/** Stands in for the cursor while a full comparison is under way. */
const UNFINISHED = '{}';

const boundaryOf = ({ tailFrom }: Horizon): bigint => nanosecondsFrom(tailFrom * DAY_MS);
const isUntouched = (cursor: Cursor, fingerprint: string | undefined): boolean =>
  fingerprint !== undefined && fingerprint === cursor.fingerprint;
const highest = (rows: Iterable<number>): number => [...rows].reduce((a, b) => Math.max(a, b), 0);

class Crawl {
  readonly #db: ChatDb;
  readonly #chats: ReadonlyMap<number, StoredChat>;
  readonly #handles: ReadonlyMap<number, string>;
  readonly #names: Names;
  readonly #fingerprint: string | undefined;

  constructor(db: ChatDb, chats: readonly StoredChat[], handles: ReadonlyMap<number, string>, names: Names) {
    this.#db = db;
    this.#chats = new Map(chats.map((chat) => [chat.row, chat]));
    this.#handles = handles;
    this.#names = names;
    this.#fingerprint = db.fingerprint();
  }

  /** A message scheduled for next year must not move the tail there. */
  get #newestDay(): number {
    return Math.floor(Math.min(Date.now(), newestTime(this.#db) ?? Date.now()) / DAY_MS);
  }

  async isCurrent(cursor: Cursor): Promise<boolean> {
    if (this.#newestDay - cursor.tailFrom > LONGEST_TAIL_DAYS || this.#summary(cursor) !== cursor.before) return false;
    return isUntouched(cursor, this.#fingerprint) || (await marksBefore(this.#db, boundaryOf(cursor))) === cursor.marks;
  }

  async tail(cursor: Cursor): Promise<Batch> {
    const index = new Holdings(cursor.tail);
    const batch = await this.#compare({ from: boundaryOf(cursor), to: LAST_DATE }, index);
    const remove = [...batch.remove, ...index.dropUnseen()];
    return {
      ...batch,
      remove,
      remaining: 0,
      cursor: JSON.stringify({ ...cursor, fingerprint: this.#fingerprint, tail: index.since(cursor.tailFrom) }),
    };
  }

  async *everything(known: ReadonlyMap<string, string>, hide: string): AsyncGenerator<Batch> {
    const last = {
      message: lastRow(this.#db),
      chat: highest(chatsOf(this.#db).map(({ row }) => row)),
      handle: highest(this.#handles.keys()),
    };
    const horizon = { tailFrom: this.#newestDay - TAIL_DAYS, last };
    // Taken first, so that what changes during the crawl is found by the next.
    const past = { before: this.#summary(horizon), marks: await marksBefore(this.#db, boundaryOf(horizon)) };
    const index = new Holdings(known);
    for (const range of slices(this.#db, SLICE_MESSAGES)) {
      const batch = await this.#compare(range, index);
      if (batch.upsert.length + batch.remove.length > 0) yield { ...batch, cursor: UNFINISHED };
      await breathe();
    }
    const remove = index.dropUnseen();
    const cursor: Cursor = {
      version: 1,
      ...horizon,
      ...past,
      hide,
      fingerprint: this.#fingerprint,
      tail: index.since(horizon.tailFrom),
    };
    yield { upsert: [], remove, remaining: 0, cursor: JSON.stringify(cursor) };
  }

  #labelOf({ id, title, members }: StoredChat): unknown {
    return [id, title, members.map((member) => this.#names.inFull(member))];
  }

  /** Chats and handles that are newer than the horizon have messages only in the tail, or change the count. */
  #summary(horizon: Horizon): string {
    const { last } = horizon;
    return digest([
      summaryBefore(this.#db, boundaryOf(horizon), last.message - WATCHED_ROWS),
      [...this.#chats.values()].filter(({ row }) => row <= last.chat).map((chat) => this.#labelOf(chat)),
      [...this.#handles].filter(([row]) => row <= last.handle).map(([, handle]) => this.#names.of(handle)),
    ]);
  }

  /** Reads the days in that range that differ from what the index holds. */
  async #compare(range: DateRange, index: Holdings): Promise<Batch> {
    const changed = daysIn(this.#db, range).flatMap(({ chat: row, day, listing, senders }) => {
      const chat = this.#chats.get(row);
      if (!chat) return [];
      const speakers = (JSON.parse(senders) as number[]).map((handle) =>
        this.#names.of(this.#handles.get(handle) ?? ''),
      );
      const stamp = stampOf(row, day, digest([listing, speakers.sort(), this.#labelOf(chat)], 16));
      return index.see(stamp) ? [] : { chat, stamp, listed: JSON.parse(listing) as Listed[] };
    });
    const messages = await readMessages(
      this.#db,
      changed.flatMap(({ listed }) => listed.map(([row]) => row)),
    );
    const byRow = new Map(messages.map((message) => [message.row, message]));
    const remove: string[] = [];
    const upsert = changed.flatMap(({ chat, stamp, listed }) => {
      const lines = listed.flatMap(([row, mark, unread]) => {
        const message = byRow.get(row);
        return message ? { message, mark, unread: unread === 1 } : [];
      });
      const passages = passagesOf(lines, chat, stamp, this.#names);
      remove.push(
        ...index.replace(
          stamp,
          passages.map(({ id }) => id),
        ),
      );
      return passages;
    });
    return { upsert, remove, damaged: messages.filter((message) => message.damaged).length };
  }
}

export async function* crawl(request: CrawlRequest, context: ReadContext): AsyncGenerator<Batch> {
  const db = requireChatDb(context.host);
  const hide = digest(context.host.config.hide);
  const saved = cursorShape.safeParse(JSON.parse(request.cursor ?? UNFINISHED)).data;
  const cursor = !request.options.full && saved?.hide === hide ? saved : undefined;
  // Only names can have changed then, and reading every contact is for background work, not for a waiting search.
  if (cursor && isUntouched(cursor, db.fingerprint()) && context.caller.face !== 'background') return;
  const chats = await storedChats(db, context);
  const handles = handlesOf(db);
  const names = await Names.lookUp([...handles.values(), ...chats.flatMap(({ members }) => members)], context);
  const work = new Crawl(db, chats, handles, names);
  if (cursor && (await work.isCurrent(cursor))) yield await work.tail(cursor);
  else yield* work.everything(await request.known(), hide);
}
