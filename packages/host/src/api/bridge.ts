import * as z from 'zod';
import type { Effect } from './effect.ts';

/** A script that the helper runs through OSA, in a process kept for its target app. */
export interface Script {
  target: { name: string; bundleId: string };
  language: 'JavaScript' | 'AppleScript';
  file: URL;
}

/** One native operation: a Swift handler or, with `script`, one of that script's handlers. */
export interface Method<
  E extends Effect = Effect,
  P extends z.ZodObject = z.ZodObject,
  R extends z.ZodType = z.ZodType,
> {
  name: `${string}.${string}`;
  /** For a Swift handler, the helper's handshake must report the same. */
  effect: E;
  params: P;
  result: R;
  script?: Script;
}

export interface Bridge {
  /** The Swift module that serves the methods, such as `CalendarBridge`. */
  module?: string;
  methods: readonly Method[];
  /** A folder of the plugin's own Swift files, which build into a binary beside the helper. */
  sources?: URL;
  /** A module whose default export stands in for the app in the sandbox. */
  sandbox?: URL;
}

export const defineMethod = <E extends Effect, P extends z.ZodObject, R extends z.ZodType>(
  method: Method<E, P, R>,
): Method<E, P, R> => method;

/** Compiles a script and keeps it under `key`. The host does so by itself before a script's first call. */
export const scriptLoad = defineMethod({
  name: 'script.load',
  effect: 'read',
  params: z.object({ key: z.string(), language: z.enum(['JavaScript', 'AppleScript']), source: z.string() }),
  result: z.object({}),
});
