import { BiteError, type Fields, type ReadContext, type z } from '@bite/host';
import { within } from '@bite/kit/patience';
import type { coverageShape } from '../shapes.ts';

export type Coverage = z.input<typeof coverageShape>;

/** One app's tools, called on behalf of a tool that reads across apps. */
export interface App {
  call<S extends z.ZodType>(tool: string, input: Fields, shape: S): Promise<z.output<S>>;
  /** Says that the answer is less than live and whole. */
  qualify(facts: Partial<Omit<Coverage, 'app'>>): void;
}

export interface Consulted<T> {
  /** Absent if the app could not be read. */
  found?: T;
  coverage: Coverage;
}

/** One stuck app must not hold back what the others have said. */
const PATIENCE_MS = 15_000;

/** Runs `read`, and turns any failure into a line of coverage that names the app. */
export async function consult<T>(
  name: string,
  context: ReadContext,
  read: (app: App) => Promise<T>,
): Promise<Consulted<T>> {
  const coverage: Coverage = { app: name, state: 'live' };
  const app: App = {
    call: async (tool, input, shape) => shape.parse(await context.callTool(tool, input)),
    qualify({ missing, ...facts }) {
      Object.assign(coverage, facts);
      if (missing && !coverage.missing?.includes(missing))
        coverage.missing = coverage.missing ? `${coverage.missing} ${missing}` : missing;
    },
  };
  const patience = Math.min(PATIENCE_MS, context.timeLeft());
  try {
    const found = await within(
      patience,
      read(app),
      'It did not answer in time.',
      "Ask again, or use the app's own tool.",
    );
    return { found, coverage };
  } catch (thrown) {
    context.signal.throwIfAborted();
    const { message, fix } = BiteError.from(thrown);
    return { coverage: { app: name, state: 'unavailable', missing: message, fix } };
  }
}
