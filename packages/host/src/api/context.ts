import type { z } from 'zod';
import type { Method } from './bridge.ts';
import type { Effect } from './effect.ts';
import type { Host } from './host.ts';
import type { Jobs, Progress } from './job.ts';
import type { Place } from './place.ts';
import type { Batch } from './source.ts';
import type { Fields } from './tool.ts';

export interface Caller {
  /** `background` is a job or upkeep: nobody is waiting, and no app is launched for it. */
  face: 'mcp' | 'cli' | 'background';
  /** The MCP client's name, or the face. */
  client: string;
}

export type Answer = 'yes' | 'no' | 'cannot-ask';

interface Context<Allowed extends Effect> {
  readonly host: Host;
  readonly caller: Caller;
  /** Aborts on cancellation and at the call's deadline. */
  readonly signal: AbortSignal;
  readonly jobs: Jobs;
  /** Milliseconds until the deadline; infinite in a terminal and in the background. */
  timeLeft(): number;
  /** Calls one of this plugin's bridge methods. */
  call<P extends z.ZodObject, R extends z.ZodType>(
    method: Method<Allowed, P, R>,
    params: z.input<P>,
  ): Promise<z.output<R>>;
  /** Calls any plugin's tool through the same pipeline. It cannot confirm, and only a commit can write. */
  callTool(name: string, input?: Fields): Promise<Fields>;
  /** The current values of the config keys that this plugin declared. */
  settings<S extends z.ZodObject>(declared: S): z.output<S>;
  /**
   * Takes all of the app's places and returns those that are not hidden. Throws where a name under
   * `hide` matches nothing, since a typo would leak.
   */
  visible<P extends Place>(places: readonly P[]): Promise<readonly P[]>;
  /** Puts a question to the person, past the model. */
  ask(question: string): Promise<Answer>;
  progress(progress: Progress): void;
  /** The same call with the same rights, as another plugin would see it. */
  as(plugin: string): this;
}

/** For reads and plans. The host refuses every write at run time too. */
export type ReadContext = Context<'read'>;

/** For commits. A `send` method needs a plan with `outgoing`, and a `destroy` method a confirmed one. */
export interface WriteContext extends Context<Effect> {
  /** Tells the index what this write changed. A live route needs none: the index catches up by itself. */
  ingest(batch: Batch): Promise<void>;
  /** Keeps JSON that an undo will need and that the result does not hold. */
  keep(facts: unknown): void;
  /** The same context without its rights, to hand to code that may only read. */
  readOnly(): ReadContext;
}
