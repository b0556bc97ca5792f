import type { Answer, Caller } from '../api/context.ts';
import type { Changes } from '../api/effect.ts';
import type { Progress } from '../api/job.ts';
import type { Place } from '../api/place.ts';

/** Who is calling, and the way back to them. A face makes one for each call. */
export interface Scope {
  caller: Caller;
  /** Whose previews a confirm may commit: one MCP connection, or the CLI. */
  connection: string;
  signal: AbortSignal;
  /** On the clock of `performance.now()`. */
  deadline: number;
  ask(question: string, withinMs: number): Promise<Answer>;
  progress(progress: Progress): void;
}

/** What a context may do beyond reading. Only the pipeline grants these. */
export interface Rights {
  changes?: Changes;
  /** The send gate was passed. */
  send?: boolean;
  /** The plan was confirmed. */
  destroy?: boolean;
  /** What the plan touches. A job that it starts goes when one of these is hidden. */
  places?: readonly Place[];
}

/** For work that nobody waits on or can be asked about. */
export const backgroundScope = (signal: AbortSignal, progress: Scope['progress'] = () => {}): Scope => ({
  caller: { face: 'background', client: 'background' },
  connection: 'background',
  signal,
  deadline: Number.POSITIVE_INFINITY,
  ask: () => Promise.resolve('cannot-ask'),
  progress,
});
