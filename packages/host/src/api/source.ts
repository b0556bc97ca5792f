import type { ReadContext } from './context.ts';
import type { Awaitable, Fields } from './tool.ts';

/** The state of an item that can change while its text stays. */
export interface Flags {
  unread?: boolean;
  flagged?: boolean;
  junk?: boolean;
  completed?: boolean;
}

/** One searchable item. */
export interface Entity extends Flags {
  /** Unique in its app. Unless the source has `locate`, the app's own tool opens it by this id. */
  id: string;
  /** Differs whenever any other field does. It holds none of the text, since it is kept of a forgotten item. */
  stamp: string;
  /** Ids of the plugin's places. A hit names the first container. */
  account?: string;
  containers: readonly string[];
  title: string;
  body: string;
  /** Text that repeats an earlier item, such as the quotation in a reply. It counts for little. */
  quoted?: string;
  /** The body exists but could not be had. Coverage counts these. */
  bodyMissing?: boolean;
  /** Each as `Name <address or number>`, or as either alone. The author comes first. */
  people: readonly string[];
  /** Milliseconds since 1970: when it was received, happens or is due. */
  date?: number;
  updated?: number;
  /** Left out of a search that does not name its container, as Trash and Junk are. */
  discarded?: boolean;
  /** A little JSON of the app's own, which comes back with a hit. */
  extra?: Fields;
}

export interface Batch {
  upsert: readonly Entity[];
  remove: readonly string[];
  /** Handed to the next crawl, once this batch is stored. */
  cursor?: string;
  /** How many items this crawl has yet to yield, if known. */
  remaining?: number;
  /** How many items of this batch were damaged. */
  damaged?: number;
}

/** How this process can read an app now. */
export interface Access {
  /** Such as `store` or `scripting`. What one route indexed is served and changed only through that route. */
  route: string;
  /** Changes are cheap to find, with no Apple Event, so the index follows them as they happen. */
  live: boolean;
  /** What this route cannot reach and how to get it, for a search's coverage. */
  gap?: string;
}

export interface CrawlRequest {
  cursor: string | undefined;
  /** The stamp of each item that the index holds for this route, by id. Costly on a large index. */
  known(): Promise<ReadonlyMap<string, string>>;
  options: { windowDays?: number; container?: string; full?: boolean; noBody?: boolean };
}

export interface Source {
  /** The tool that opens a hit. */
  openWith: string;
  /** Cheap, and sends no Apple Event. Throws a `BiteError` where the app cannot be read at all. */
  access(context: ReadContext): Awaitable<Access>;
  /** For a live route: a cheap value that changes when the data does. Comparable within one process only. */
  revision?(context: ReadContext): Awaitable<string>;
  /** Yields what differs from the index, newest first, and nothing hidden. A failed read throws: it never removes. */
  crawl(request: CrawlRequest, context: ReadContext): AsyncIterable<Batch>;
  /** After a crawl has failed with `app_not_running`: true once the app is open, and false to give up. */
  untilOpen?(context: ReadContext): Promise<boolean>;
  /** For a live route: those of the ids that still exist and are visible, as they are now. */
  verify?(ids: readonly string[], context: ReadContext): Awaitable<ReadonlyMap<string, Flags>>;
  /** The arguments for `openWith`, given where in the body the match is. By default `{ id }`. */
  locate?(hit: Pick<Entity, 'id' | 'extra'>, bodyOffset: number): Fields;
}

/** A search of the index by another plugin. Containers and accounts are ids. */
export interface Query extends Flags {
  app: string;
  /** In the syntax of the `search` tool. Without it, every item that passes the filters matches. */
  text?: string;
  accounts?: readonly string[];
  containers?: readonly string[];
  /** Only these items, for an app that has narrowed them by filters of its own. */
  ids?: readonly string[];
  /** Inclusive, in milliseconds since 1970. */
  since?: number;
  until?: number;
  sort: 'relevance' | 'newest';
  offset?: number;
  limit: number;
}

export interface Hit extends Omit<Entity, 'stamp' | 'body' | 'quoted'> {
  snippet: string;
}

export interface Found {
  hits: Hit[];
  truncated: boolean;
  /** False while a first crawl is still under way. */
  complete: boolean;
  /** The user has had the index forget one of the accounts or containers that were asked for. */
  hasForgotten: boolean;
  bodiesMissing: number;
}
