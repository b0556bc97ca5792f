import type { z } from 'zod';
import type { ReadContext, WriteContext } from './context.ts';
import type { Changes, WriteEffect } from './effect.ts';
import type { JobStatus } from './job.ts';
import type { Place } from './place.ts';

export type Awaitable<T> = T | Promise<T>;
export type Fields = Record<string, unknown>;

/** How a tool or a command looks in a terminal. Every other parameter is a flag in kebab-case. */
export interface CliSpec<Parameter extends string = string> {
  /** By default the name, split at its first underscore: `mail_move` is `mail move`. */
  verb?: string;
  otherVerbs?: readonly string[];
  /** The parameters that are positional, in order. */
  args?: readonly Parameter[];
  /** What follows the verb in each example of the help. */
  examples?: readonly string[];
  /** A second name for a flag. */
  flagAliases?: { [P in Parameter]?: string };
  /** Reads a flag's text, or each text of a repeated flag, where JSON would be awkward to type. */
  parse?: { [P in Parameter]?: (text: string) => unknown };
  /** Values for what the command line leaves out. */
  defaults?: { [P in Parameter]?: unknown };
  /** The fields of a row that a table shows. */
  columns?: readonly string[];
}

interface ToolSpec<I extends z.ZodObject, O extends z.ZodObject> {
  /** In `[a-z0-9_]`, at most 40 characters. */
  name: string;
  description: string;
  input: I;
  output: O;
  cli?: CliSpec<keyof I['shape'] & string>;
  /** Part of the small set that `bite mcp --tools core` serves. */
  core?: boolean;
  /** Callable, but left out of `tools/list`. */
  unlisted?: boolean;
  /** The result can hold other people's words, and the host labels it so. */
  untrusted?: boolean;
}

export interface ReadTool<I extends z.ZodObject = z.ZodObject, O extends z.ZodObject = z.ZodObject>
  extends ToolSpec<I, O> {
  effect: 'read';
  run(input: z.output<I>, context: ReadContext): Awaitable<z.input<O>>;
}

/** What would reach other people. A plan that has it passes the send gate. */
export interface Outgoing {
  from?: string;
  /** Every final recipient, as an address or a number. */
  recipients: readonly string[];
  subject?: string;
  text: string;
  files?: readonly string[];
  /** It passes on someone else's message. */
  forward?: boolean;
}

/** A write, worked out but not done. It may be stored, so all of it must be JSON. */
export interface Plan<Data = unknown, Preview = Fields> {
  /** All that the commit gets. It should let the commit notice an item that has changed since. */
  data: Data;
  /** One line for the journal, such as `Move 3 messages to Archive`. */
  summary: string;
  /** What the caller sees instead of a result, for a dry run or before a confirm. */
  preview: Preview;
  /** What it touches. When one of these is hidden, every stored trace of the plan goes. */
  places?: readonly Place[];
  /** The plugin whose data it changes, if that is not the tool's own. */
  app?: string;
  needsConfirm?: boolean;
  outgoing?: Outgoing;
  /** Why this change cannot be undone, although others of its tool can. */
  irreversible?: string;
}

/** A finished write, as the journal kept it. */
export interface Done<Data = unknown, Result = Fields> {
  data: Data;
  result: Result;
  /** What the commit passed to `context.keep`. */
  kept: unknown;
}

export interface Reversal<Data = unknown> {
  data: Data;
  summary: string;
  /** What cannot come back, such as attendees. */
  losses?: readonly string[];
  outgoing?: Outgoing;
}

export interface Undo<Data = unknown, Result = Fields, Back = unknown> {
  /** Throws `conflict` where the item has changed since. */
  plan(done: Done<Data, Result>, context: ReadContext): Awaitable<Reversal<Back>>;
  /** May return facts for the caller, such as a new id or a `job`. */
  commit(data: Back, context: WriteContext): Awaitable<Fields | undefined | void>;
}

export interface WriteTool<
  I extends z.ZodObject = z.ZodObject,
  O extends z.ZodObject = z.ZodObject,
  Data = unknown,
  Back = unknown,
> extends ToolSpec<I, O> {
  effect: WriteEffect;
  changes: Changes;
  /** It is no send, but some of its plans have `outgoing`, as a change to a meeting does. Its MCP hints say so. */
  maySend?: boolean;
  /** The tool that shows whether a write of unknown outcome happened. */
  checkWith?: string;
  /** Only reads. It never sees `confirm`, `dry_run`, `idempotency_key` or `wait`, which the host adds. */
  plan(input: z.output<I>, context: ReadContext): Awaitable<Plan<Data, Partial<z.input<O>> & Fields>>;
  commit(data: Data, context: WriteContext): Awaitable<z.input<O>>;
  undo?: Undo<Data, z.output<O>, Back>;
  /** For a result that names a `job`: adds `wait`, and gives the result once the waiting is over. */
  afterWait?(result: z.output<O>, job: JobStatus): z.input<O>;
}

export type Tool = ReadTool | WriteTool;

export const canSend = (tool: Tool): boolean =>
  tool.effect === 'send' || (tool.effect !== 'read' && tool.maySend === true);

export const readTool = <I extends z.ZodObject, O extends z.ZodObject>(
  tool: Omit<ReadTool<I, O>, 'effect'>,
): ReadTool<I, O> => ({
  ...tool,
  effect: 'read',
});

export const writeTool = <I extends z.ZodObject, O extends z.ZodObject, Data, Back = never>(
  tool: WriteTool<I, O, Data, Back>,
): WriteTool<I, O, Data, Back> => tool;
