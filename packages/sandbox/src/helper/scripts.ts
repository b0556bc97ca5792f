import { Script } from 'node:vm';
import { BiteError, type scriptLoad, type z } from '@bite/host';
import { appleScriptHandler, parseJson, type scriptCall, verbOf } from '@bite/host/bridge/protocol';
import { appleEventError } from '../app.ts';
import { Simulator } from '../jxa/simulator.ts';
import type { Briefing } from './briefing.ts';
import type { RunningApp } from './running-apps.ts';

type Call = z.output<typeof scriptCall.params>;

/** A script that the fake helper has compiled. */
export interface LoadedScript {
  /** Whether the call is to this method. */
  isFor(method: string, call: Call): boolean;
  run(app: RunningApp, method: string, call: Call): Promise<string>;
}

function javaScript(key: string, source: string): LoadedScript {
  let compiled: Script;
  try {
    compiled = new Script(source, { filename: key });
  } catch (error) {
    throw appleEventError(-2700, BiteError.from(error).message);
  }
  let simulator: Simulator | undefined;
  return {
    isFor: (method, call) =>
      (parseJson(call.arguments[0] ?? '') as { method?: string } | undefined)?.method === verbOf(method),
    async run({ scripting, state }, _, call) {
      if (!scripting) throw new Error(`The sandbox has no scriptable ${call.app}.`);
      simulator ??= new Simulator(scripting, [call.app, call.bundle_id], compiled);
      try {
        const text = simulator.call(call.handler, call.arguments);
        return typeof text === 'string' ? text : '';
      } finally {
        state.countAppleEvents(simulator.events);
      }
    },
  };
}

/** AppleScript cannot run here. Its twin does, once the source shows a handler that would take the call. */
function appleScript(source: string): LoadedScript {
  const arities = new Map(
    [...source.matchAll(/^on (\w+)\(([^)]*)\)/gm)].map(([, name = '', parameters = '']) => [
      name.toLowerCase(),
      parameters.split(',').filter((parameter) => parameter.trim()).length,
    ]),
  );
  return {
    isFor: (method, call) => appleScriptHandler(method) === call.handler,
    async run({ twins, state }, method, call) {
      if (arities.get(call.handler) !== call.arguments.length) {
        throw appleEventError(-1708, `The script has no handler ${call.handler} with these parameters.`);
      }
      const twin = twins?.find((handler) => handler.method.name === method);
      if (!twin) throw new Error(`The sandbox has no twin of ${method}.`);
      const names = Object.keys(twin.method.params.shape);
      const params = Object.fromEntries(names.map((name, position) => [name, call.arguments[position]]));
      state.countAppleEvents(1);
      return JSON.stringify(await twin.run(params as never));
    },
  };
}

export const loadScript = ({ key, language, source }: z.output<typeof scriptLoad.params>): LoadedScript =>
  language === 'JavaScript' ? javaScript(key, source) : appleScript(source);

export function methodCalled(briefing: Briefing, script: LoadedScript, call: Call): Briefing['methods'][number] {
  const method = briefing.methods.find(({ name, script: key }) => key === call.key && script.isFor(name, call));
  if (method) return method;
  throw appleEventError(-1708, "The sandbox runs only the handlers of a plugin's methods.");
}
