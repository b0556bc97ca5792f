import { BiteError, type Method, scriptLoad, z } from '@bite/host';
import { PROTOCOL_VERSION, scriptCall } from '@bite/host/bridge/protocol';
import type { Mac } from '../app.ts';
import type { Briefing } from './briefing.ts';
import { Mishaps } from './mishaps.ts';
import { runningApps } from './running-apps.ts';
import { type LoadedScript, loadScript, methodCalled } from './scripts.ts';

export const VERSION = 'sandbox';

interface Served extends Pick<Method, 'effect'> {
  run(params: unknown): unknown;
}

function checked<S extends z.ZodType>(schema: S, params: unknown): z.output<S> {
  const parsed = schema.safeParse(params);
  if (parsed.success) return parsed.data;
  throw new BiteError('invalid_params', z.prettifyError(parsed.error));
}

/** Every method of the fake helper, by name. */
export function servedMethods(briefing: Briefing, notify: Mac['notify']): ReadonlyMap<string, Served> {
  const mishaps = new Mishaps(briefing);
  const running = runningApps(briefing, notify);
  const scripts = new Map<string, LoadedScript>();

  let queue: Promise<unknown> = Promise.resolve();
  /** One request at a time is inside an app. One that hangs never gets there. */
  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  const native = ({ name, effect, app }: Briefing['methods'][number]): Served => ({
    effect,
    run: (params) =>
      mishaps.around({ app, effect, scripted: false }, () =>
        inTurn(async () => {
          const { handlers, state } = await running(app);
          const handler = handlers?.find(({ method }) => method.name === name);
          if (!handler) throw new Error(`The sandbox has no handler for ${name}.`);
          const run = (): unknown => handler.run(checked(handler.method.params, params) as never);
          return effect === 'read' ? run() : state.exclusively(run);
        }),
      ),
  });

  function load(params: unknown): object {
    const script = checked(scriptLoad.params, params);
    scripts.set(script.key, loadScript(script));
    return {};
  }

  async function callScript(params: unknown): Promise<{ text: string }> {
    const call = checked(scriptCall.params, params);
    const script = scripts.get(call.key);
    if (!script) throw new BiteError('invalid_params', `No script is loaded as "${call.key}".`);
    const method = methodCalled(briefing, script, call);
    const text = await mishaps.around({ ...method, scripted: true }, () =>
      inTurn(async () => {
        const app = await running(method.app);
        return app.state.exclusively(() => script.run(app, method.name, call));
      }),
    );
    return { text };
  }

  function probe(params: unknown): { state: string } {
    const { app } = checked(z.object({ app: z.string() }), params);
    if (!Object.hasOwn(briefing.modules, app)) {
      throw new BiteError('invalid_params', `The helper knows no app called ${app}.`);
    }
    return { state: mishaps.has(`deny:${app}`) ? 'denied' : 'authorized' };
  }

  return new Map<string, Served>([
    ...briefing.methods.filter(({ script }) => !script).map((method) => [method.name, native(method)] as const),
    ['sys.ping', { effect: 'read', run: () => ({ pong: true }) }],
    ['sys.version', { effect: 'read', run: () => ({ version: VERSION, protocol: PROTOCOL_VERSION }) }],
    ['sys.probe', { effect: 'read', run: probe }],
    [scriptLoad.name, { effect: scriptLoad.effect, run: load }],
    [scriptCall.name, { effect: scriptCall.effect, run: callScript }],
  ]);
}
