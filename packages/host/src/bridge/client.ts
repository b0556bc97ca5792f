import { join } from 'node:path';
import * as z from 'zod';
import type { Method } from '../api/bridge.ts';
import { type Effect, isRepeatable } from '../api/effect.ts';
import { BiteError } from '../api/errors.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Fields } from '../api/tool.ts';
import type { BridgeClient, BridgeOptions, CallOptions, HelperCommand } from './contract.ts';
import { compiled } from '../registry/compiled.ts';
import { Deadline } from './deadline.ts';
import { badReply, REINSTALL, toError, withOutcome } from './failures.ts';
import { HelperProcess } from './helper-process.ts';
import { Lane } from './lane.ts';
import { runScript } from './scripting.ts';

const HELPER = 'bite-helper';

/** One call, before it has a helper. Without `method`, the helper's handshake says what it does. */
interface Errand {
  name: string;
  params: Fields;
  plugin: Plugin | undefined;
  method: Method | undefined;
  mayWrite: boolean;
}

export function createBridgeClient(bridge: BridgeOptions): BridgeClient {
  const { runtime, plugins, sandbox } = bridge;
  const lanes = new Map<string, Lane>();
  let closed = false;

  function command(binary: string): HelperCommand {
    if (closed) throw new BiteError('cancelled', 'bite is shutting down.');
    if (sandbox) return sandbox.helperCommand(runtime, plugins);
    const chosen = binary === HELPER && runtime.env.BITE_HELPER_BIN;
    return { file: chosen || join(runtime.dataDir, 'bin', binary), args: [], env: runtime.env };
  }

  /** Nobody awaits a notification, so a tap that throws would end the process. */
  function notify(method: string, params: unknown): void {
    try {
      bridge.onNotification(method, params);
    } catch (error) {
      console.error(`A plugin failed on the notification ${method}: ${BiteError.from(error).message}`);
    }
  }

  /** Each scripted app has a lane of its own, so that a slow one delays no other. */
  function laneFor({ plugin, method }: Errand): Lane {
    const app = method?.script?.target.bundleId;
    const binary = app === undefined && plugin?.bridge?.sources ? `${HELPER}-${plugin.name}` : HELPER;
    const start = (): HelperProcess => new HelperProcess(command(binary), notify);
    const lane = lanes.get(app ?? binary) ?? new Lane(start, app !== undefined);
    lanes.set(app ?? binary, lane);
    return lane;
  }

  async function perform(errand: Errand, options: CallOptions): Promise<unknown> {
    const { name, params, method } = errand;
    const script = method?.script;
    const deadline = new Deadline(options, script?.target.name ?? 'The helper');
    let effect: Effect = method?.effect ?? 'read';

    const attempt = (): Promise<unknown> =>
      laneFor(errand).use(deadline, async (helper, { methods }) => {
        const send = async (wanted: { name: string; effect: Effect }, fields: Fields): Promise<unknown> => {
          if (methods[wanted.name] !== wanted.effect) {
            const message = `The helper does not offer ${wanted.name} as this version of bite knows it.`;
            throw new BiteError('protocol_error', message, { fix: REINSTALL });
          }
          const reply = await helper.request(wanted.name, fields, options.background, deadline);
          if (reply.error) throw toError(reply.error, script?.target.name);
          return reply.result;
        };
        effect = method?.effect ?? offeredEffect(methods, name);
        if (effect !== 'read' && !errand.mayWrite) {
          throw new BiteError('invalid_params', `${name} is not a read: its effect is "${effect}".`, {
            fix: 'Add --yes to run it.',
          });
        }
        return script ? runScript(method, script, params, helper.scripts, send) : send({ name, effect }, params);
      });

    let mayHaveRun = false;
    try {
      return await attempt().catch((error: unknown) => {
        const { code, outcomeUnknown } = BiteError.from(error);
        mayHaveRun = outcomeUnknown;
        if (code === 'helper_exited_unsent' || (code === 'helper_exited' && isRepeatable(effect))) return attempt();
        throw error;
      });
    } catch (thrown) {
      const error = BiteError.from(thrown);
      throw withOutcome(error, effect !== 'read' && (mayHaveRun || error.outcomeUnknown));
    } finally {
      deadline.release();
    }
  }

  return {
    async call(plugin, method, params, options) {
      const { name, effect } = method;
      const checked = method.params.safeParse(params);
      if (!checked.success) throw new BiteError('invalid_params', `${name}: ${z.prettifyError(checked.error)}`);
      const reply = await perform({ name, params: checked.data, plugin, method, mayWrite: true }, options);
      const result = compiled(method.result).safeParse(reply);
      if (result.success) return result.data;
      const [issue] = result.error.issues;
      const message = `The reply to ${name} has the wrong shape at "${issue?.path.join('.')}": ${issue?.message}`;
      throw withOutcome(badReply(message), effect !== 'read');
    },

    callRaw(name, params, options) {
      const plugin = plugins.find(({ bridge }) => bridge?.methods.some((method) => method.name === name));
      const method = plugin?.bridge?.methods.find((method) => method.name === name);
      return perform({ name, params, plugin, method, mayWrite: options.mayWrite }, options);
    },

    async close() {
      closed = true;
      await Promise.all([...lanes.values()].map((lane) => lane.close()));
    },
  };
}

function offeredEffect(methods: Readonly<Record<string, Effect>>, name: string): Effect {
  const effect = Object.hasOwn(methods, name) ? methods[name] : undefined;
  if (effect) return effect;
  const known = Object.keys(methods).sort().join(', ');
  throw new BiteError('invalid_params', `The helper has no method "${name}". It has: ${known}.`);
}
