import type { Awaitable, Effect, Method, z } from '@bite/host';
import type { ScriptableApp } from './jxa/model.ts';

export * from './jxa/model.ts';

/**
 * One app of the made-up Mac: the default export of `<plugin name>/index.ts`, listed in apps.ts, or
 * of the module that a third-party plugin names as `bridge.sandbox`. Faults are not its concern.
 */
export interface SandboxApp {
  /** Makes the app's data, once for each sandbox, in the host's process. Keep it quick. */
  seed?(mac: Mac): Awaitable<void>;
  /**
   * Runs once in each fake helper, before the app's first request. Several helpers may serve the app
   * at once and any may be killed, so whatever must last goes into a collection or a file.
   */
  start?(mac: Mac): Awaitable<Simulation>;
}

export interface Simulation {
  /** One for each method that Swift serves, made with `handle`. */
  handlers?: readonly Handler[];
  /** What the plugin's real JavaScript handlers run against. */
  scripting?: ScriptableApp;
  /** One for each AppleScript method, made with `twin`. */
  twins?: readonly Handler[];
}

/** What an app has of the made-up Mac. A write or a script has the app to itself, across processes. */
export interface Mac {
  /** Stands for `~/Library`: Apple's on-disk formats go here, where the real readers find them. */
  readonly libraryDir: string;
  /** A folder of the app's own, which exists. */
  readonly stateDir: string;
  /** From `BITE_SANDBOX_SIZE`, for `seed`. `large` is for benchmarks. */
  readonly size: 'small' | 'large';
  /** JSON that lasts between calls and processes. */
  collection<Item>(name: string): Collection<Item>;
  /** Differs after any process has changed one of the app's collections. */
  revision(): string;
  /** Sends a notification to this helper's host. */
  notify(method: string, params?: Record<string, unknown>): void;
}

/** Items by id, in the order in which they were first put. */
export interface Collection<Item> {
  /** The same array until the collection changes: do not change it or its items. */
  all(): readonly Item[];
  /** A fresh copy. */
  get(id: string): Item | undefined;
  put(id: string, item: Item): void;
  /** False if there was no such item. */
  delete(id: string): boolean;
}

export interface Handler {
  method: Method;
  run(params: never): unknown;
}

/**
 * Stands in for a Swift handler. Its parameters have been validated. To fail, throw a `BiteError`.
 * As on a Mac, nothing is rolled back.
 */
export const handle = <P extends z.ZodObject, R extends z.ZodType>(
  method: Method<Effect, P, R>,
  run: (params: z.output<P>) => Awaitable<z.input<R>>,
): Handler => ({ method, run });

/**
 * Stands in for an AppleScript handler, and like it gets each parameter as text: JSON unless it is a
 * string, and empty if absent. To fail, throw `appleEventError`. It counts as one Apple Event.
 */
export const twin = <P extends z.ZodObject, R extends z.ZodType>(
  method: Method<Effect, P, R>,
  run: (params: Record<keyof P['shape'], string>) => Awaitable<z.input<R>>,
): Handler => ({ method, run });
