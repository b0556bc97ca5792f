import type { AsyncSeriesBailHook, AsyncSeriesHook, SyncHook } from 'tapable';
import type { Caller, ReadContext } from './context.ts';
import type { ErrorReport } from './errors.ts';
import type { Place } from './place.ts';
import type { Batch, Found, Query } from './source.ts';
import type { Fields, Plan, Tool, WriteTool } from './tool.ts';

export interface Call {
  plugin: string;
  tool: Tool;
  input: Readonly<Fields>;
  caller: Caller;
}

/** A plan that has passed every gate. The same object goes to `beforeCommit` and `afterCommit`. */
export interface Change extends Call {
  tool: WriteTool;
  plan: Plan;
}

export type Outcome =
  { state: 'done'; result: Fields; kept: unknown } | { state: 'failed' | 'unknown'; error: ErrorReport };

export interface Person {
  /** The id of the contact's card. */
  id: string;
  name: string;
  /** Email addresses and phone numbers. */
  handles: string[];
}

export interface Check {
  name: string;
  state: 'ok' | 'note' | 'problem';
  detail: string;
  fix?: string;
}

/** Whether a stored record of that app, which touches those places, has to go. A place may have been renamed since. */
export type IsGone = (app: string, places: readonly Place[]) => Promise<boolean>;

/**
 * How plugins cooperate. Any hook may have no tap. A context that a tap receives is the calling
 * plugin's: `context.as(name)` gives the tap its own.
 */
export interface Hooks {
  /** Throw to refuse the call. No tap can grant a confirm. */
  beforeCall: AsyncSeriesHook<[Call]>;
  afterCall: AsyncSeriesHook<[Call, Fields]>;
  /** Throw to stop the change. */
  beforeCommit: AsyncSeriesHook<[Change]>;
  afterCommit: AsyncSeriesHook<[Change, Outcome]>;
  /** A batch from a crawl or from a write. It is stored, or staged, once the hook resolves. */
  ingest: AsyncSeriesHook<[{ app: string; route: string; batch: Batch }, ReadContext]>;
  /** Undefined while no index can answer for that app. */
  search: AsyncSeriesBailHook<[Query, ReadContext], Found | undefined>;
  /** That app has just been read by scripting. Taps start its crawl, if one is due. */
  refresh: AsyncSeriesHook<[string, ReadContext]>;
  /** The contacts that a name, an address or a number could mean. */
  findPeople: AsyncSeriesBailHook<[string, ReadContext], Person[] | undefined>;
  /** The contacts' names for those of the addresses and numbers that have one. */
  nameHandles: AsyncSeriesBailHook<[readonly string[], ReadContext], ReadonlyMap<string, string> | undefined>;
  /** Taps push their findings. With `probe` they may ask macOS for a permission. */
  doctor: AsyncSeriesHook<[{ checks: Check[]; probe: boolean }, ReadContext]>;
  /** `hide`, `disabled_apps` or `plugins` has changed: drop what is stored about anything now hidden or removed. */
  purge: AsyncSeriesHook<[ReadContext, IsGone]>;
  /** A helper sent a notification, by method name. */
  notification: SyncHook<[string, unknown]>;
  /** This process is a server that has answered its first call: background upkeep may begin. */
  serve: SyncHook<[ReadContext]>;
  close: AsyncSeriesHook<[]>;
}
