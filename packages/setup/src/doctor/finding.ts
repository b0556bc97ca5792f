import { type Awaitable, BiteError, type Check, type Terminal, type WriteContext } from '@bite/host';

export interface Finding extends Check {
  /** What `--fix` does about it. */
  mend?: (context: WriteContext, terminal: Terminal) => Awaitable<unknown>;
}

export function problemFrom(name: string, thrown: unknown, otherwise: string): Finding {
  const { message, fix = otherwise } = BiteError.from(thrown);
  return { name, state: 'problem', detail: message, fix };
}

const MARKS = { ok: '✓', note: '○', problem: '✗' };

export const describe = ({ name, state, detail, fix }: Check): string =>
  `${MARKS[state]} ${name}: ${detail}${fix ? `\n    ${fix}` : ''}`;

export const countProblems = (checks: readonly Check[]): number =>
  checks.filter(({ state }) => state === 'problem').length;

export const EXIT_PROBLEMS = 2;
