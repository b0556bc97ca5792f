import { BiteError } from '../api/errors.ts';
import type { Change } from '../api/hooks.ts';
import type { Fields } from '../api/tool.ts';
import type { CallContext } from './context.ts';
import { parseOutput } from './output.ts';
import { Attempt, howToCheck } from './repeats.ts';

/** Failures that say nothing about the writes that came before them. */
const INTERRUPTIONS = [
  'cancelled',
  'timeout',
  'helper_exited',
  'helper_exited_unsent',
  'helper_spawn_failed',
  'protocol_error',
  'internal',
];

function explain(thrown: unknown, { tool }: Change, wrote: boolean | undefined): BiteError {
  const error = BiteError.from(thrown);
  if (!error.outcomeUnknown && !(wrote && INTERRUPTIONS.includes(error.code))) return error;
  const namesCheck = tool.checkWith !== undefined && error.fix?.includes(tool.checkWith);
  const fix = namesCheck ? error.fix : [howToCheck(tool), error.fix].filter(Boolean).join(' ');
  return new BiteError(error.code, error.message, { fix, outcomeUnknown: true, cause: error });
}

/** Carries out a plan that has passed every gate, with a record before and after. `context` holds its rights. */
export async function commit(change: Change, keyed: Attempt | undefined, context: CallContext): Promise<Fields> {
  const { host, signal, step } = context;
  const { tool, plan } = change;
  signal.throwIfAborted();
  const earlier = keyed?.begin(change);
  if (earlier) return earlier;
  const send = tool.effect === 'send' ? Attempt.forSend(host.state, change) : undefined;
  // A new key is how a caller who has checked says that this send is meant.
  send?.begin(change, keyed !== undefined);
  const attempts = [keyed, send].filter((attempt) => attempt !== undefined);

  let result: Fields;
  try {
    await host.hooks.beforeCommit.promise(change);
    result = parseOutput(tool, await tool.commit(plan.data, context));
  } catch (thrown) {
    const error = explain(thrown, change, step.wrote);
    for (const attempt of attempts) attempt.failed(error.outcomeUnknown);
    await host.hooks.afterCommit.promise(change, {
      state: error.outcomeUnknown ? 'unknown' : 'failed',
      error: error.toJSON(),
    });
    throw error;
  }
  try {
    for (const attempt of attempts) attempt.succeeded(result, !signal.aborted);
    await host.hooks.afterCommit.promise(change, { state: 'done', result, kept: step.kept });
    return result;
  } catch (error) {
    // The change is made. Calling it a failure would invite a repeat.
    return { ...result, warning: `Done, but not recorded: ${BiteError.from(error).message}` };
  }
}
