import * as z from 'zod';
import { defineMethod } from '../api/bridge.ts';
import { EFFECTS } from '../api/effect.ts';

// The wire between the host and a helper: one JSON value a line. docs/protocol.md describes it.

export const PROTOCOL_VERSION = 1;

/** The parameters of `hello`, the notification with which a helper speaks first. */
export const hello = z.object({
  protocol: z.literal(PROTOCOL_VERSION),
  version: z.string(),
  methods: z.record(z.string(), z.enum(EFFECTS)),
});
export type Hello = z.output<typeof hello>;

export const request = z.object({
  id: z.int(),
  method: z.string(),
  params: z.record(z.string(), z.unknown()).default({}),
  /** Never prompt, and never launch an app. */
  background: z.boolean().optional(),
});
export type Request = z.output<typeof request>;

export const failure = z.object({
  code: z.string().optional(),
  message: z.string(),
  app: z.string().optional(),
  fix: z.string().optional(),
  /** An Apple Event error number. */
  number: z.int().optional(),
});
export type Failure = z.output<typeof failure>;

/** How a request, or a JavaScript handler's `dispatch`, ended. */
export const outcome = z.union([
  z.object({ result: z.unknown().refine((result) => result !== undefined), error: z.undefined().optional() }),
  z.object({ error: failure, result: z.undefined().optional() }),
]);
export type Outcome = z.output<typeof outcome>;

export const envelope = z.object({
  id: z.int().optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
});

/** A script can do anything, hence the effect. The client goes by the effect of the method that it runs. */
export const scriptCall = defineMethod({
  name: 'script.call',
  effect: 'destroy',
  params: z.object({
    key: z.string(),
    app: z.string(),
    bundle_id: z.string(),
    handler: z.string(),
    arguments: z.array(z.string()),
  }),
  result: z.object({ text: z.string().nullish() }),
});

export const verbOf = (method: string): string => method.slice(method.indexOf('.') + 1);

/** AppleScript folds a handler's name to lower case. */
export const appleScriptHandler = (method: string): string => verbOf(method).replaceAll('_', '').toLowerCase();

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
