import { digest } from '../api/digest.ts';
import { BiteError } from '../api/errors.ts';
import type { Change } from '../api/hooks.ts';
import type { Place } from '../api/place.ts';
import { canSend, type Fields, type Plan } from '../api/tool.ts';
import type { Config } from '../config/parse.ts';
import { commit } from './commit.ts';
import type { CallContext } from './context.ts';
import { CONTROL_NAMES, type Controls } from './controls.ts';
import { parseOutput } from './output.ts';
import { storePlan, takePlan } from './plans.ts';
import { Attempt } from './repeats.ts';
import { checkSendingIsOn, passSendGate } from './send-gate.ts';

type WriteCall = Omit<Change, 'plan'>;

/** An app's places carry fields of its own, which need not be stored. */
const barePlace = ({ kind, id, name, aliases, parent }: Place): Place => ({
  kind,
  id,
  name,
  aliases,
  parent: parent && barePlace(parent),
});

const argumentsOf = (spelling: Fields): unknown =>
  Object.entries(spelling)
    .filter(([name]) => !CONTROL_NAMES.some((control) => control === name))
    .sort(([a], [b]) => (a < b ? -1 : 1));

async function makePlan({ plugin, tool, input }: WriteCall, context: CallContext): Promise<Plan> {
  const plan = await tool.plan(input, context);
  if (tool.effect === 'send' && !plan.outgoing) {
    throw new BiteError('plugin_error', `The plugin "${plugin}" must say in the plan of ${tool.name} what goes out.`);
  }
  // Where a client cannot ask, its hints are all the warning there is.
  if (plan.outgoing && !canSend(tool)) {
    throw new BiteError('plugin_error', `The plugin "${plugin}" must declare maySend on ${tool.name}.`);
  }
  return {
    ...plan,
    places: plan.places?.map(barePlace),
    needsConfirm: tool.effect === 'destroy' || plan.needsConfirm === true,
  };
}

/** The config can change while a plan is made or a question is open, after which no purge would find the plan. */
function checkStillAllowed({ places, outgoing }: Plan, began: Config, context: CallContext): void {
  const { host } = context;
  host.configFile.refresh();
  if (outgoing) checkSendingIsOn(context);
  if (host.config !== began && places?.some((place) => host.isHidden(place))) {
    throw new BiteError('conflict', 'The config changed during this call, so nothing was done.');
  }
}

async function waitForJob({ tool }: WriteCall, result: Fields, context: CallContext): Promise<Fields> {
  if (!tool.afterWait || typeof result.job !== 'string') return result;
  return parseOutput(tool, tool.afterWait(result, await context.jobs.wait(result.job)));
}

/** The one way from a write's arguments to its commit. `context` can only read. */
export async function write(
  call: WriteCall,
  controls: Controls,
  spelling: Fields,
  context: CallContext,
): Promise<Fields> {
  const { host, step } = context;
  const { tool } = call;
  const { config } = host;
  const request = argumentsOf(spelling);
  const keyed = controls.idempotency_key
    ? Attempt.forKey(host.state, tool, controls.idempotency_key, request)
    : undefined;
  const earlier = keyed?.recall();
  if (earlier) return earlier;

  const planKey = digest([step.scope.connection, tool.name, request]);
  const previewed = controls.confirm && !controls.dry_run ? takePlan(host.state, planKey) : undefined;
  const plan = typeof previewed === 'object' ? previewed : await makePlan(call, context);
  const plugin = plan.app ?? call.plugin;
  checkStillAllowed(plan, config, context);

  const confirmed = controls.confirm === true && previewed !== 'stale';
  if (controls.dry_run || (plan.needsConfirm && !confirmed)) {
    if (plan.needsConfirm) storePlan(host.state, planKey, plugin, plan);
    return {
      ...plan.preview,
      ...(controls.dry_run && { dry_run: true }),
      ...(plan.needsConfirm && { confirm_required: true }),
      ...(previewed === 'stale' && { warning: 'The earlier preview has expired. Nothing was done: confirm this one.' }),
    };
  }

  if (plan.outgoing) {
    await passSendGate(plan.outgoing, context);
    checkStillAllowed(plan, config, context);
  }
  const rights = {
    changes: tool.changes,
    send: plan.outgoing !== undefined,
    destroy: plan.needsConfirm,
    places: plan.places,
  };
  const result = await commit({ ...call, plugin, plan }, keyed, context.withRights(rights));
  return controls.wait ? waitForJob(call, result, context) : result;
}
