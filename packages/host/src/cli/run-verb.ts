import type { Command, Terminal } from '../api/command.ts';
import { isIsoDate } from '../api/date-input.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Fields } from '../api/tool.ts';
import type { RunningHost } from '../host.ts';
import { callTool, catchUp, createContext } from '../pipeline/call.ts';
import { clean } from '../pipeline/clean.ts';
import { type Dialect, parseInput } from '../pipeline/input.ts';
import { readOnlyRefusal } from '../pipeline/policy.ts';
import type { Scope } from '../pipeline/scope.ts';
import { labelOf, readArguments } from './flags.ts';
import { say, terminalScope } from './terminal.ts';
import { type Usage, usageOf, type Verb } from './verbs.ts';

/** The date parser is large, so a first pass finds out whether any argument needs it. */
async function dialectFor(usage: Usage, given: Fields): Promise<Dialect> {
  const label = (parameter: string): string => labelOf(usage, parameter);
  let relaxed = false;
  const note = (text: string): string => {
    relaxed ||= !isIsoDate(text);
    return text;
  };
  try {
    parseInput(usage.input, given, { readDate: note });
  } catch {
    // The real pass reports it.
  }
  return { label, readDate: relaxed ? (await import('./relaxed-date.ts')).readRelaxedDate : note };
}

/** A script that is called raw can do anything. */
const maySend = ({ registry }: RunningHost, method: string): boolean =>
  method === 'script.call' ||
  registry.plugins.some(({ bridge }) =>
    bridge?.methods.some(({ name, effect }) => name === method && effect === 'send'),
  );

async function runCommand(
  host: RunningHost,
  plugin: Plugin,
  command: Command,
  input: Fields,
  scope: Scope,
  json: boolean,
): Promise<Fields | string | undefined> {
  const context = createContext(host, scope, plugin, { changes: 'local' });
  const terminal: Terminal = {
    json,
    say,
    setExitCode: (code) => {
      process.exitCode = code;
    },
    checkConfig: (toml) => void host.configFile.check(toml),
    applyConfig: async () => (host.mode === 'unsupported' ? undefined : catchUp(context.readOnly())),
    tryPlugin: async (location) =>
      (await import('../registry/third-party.ts')).tryPlugin(location, host, host.product, host.registry.plugins),
    stopJobs: async (stateDir) => (await import('../jobs/stop.ts')).stopJobs(stateDir),
    callHelper: async (method, params, confirmed) => {
      const refusal = confirmed && readOnlyRefusal(host);
      if (refusal) throw refusal;
      if (confirmed && maySend(host, method)) (await import('../pipeline/send-gate.ts')).checkSendingIsOn(context);
      return (await host.bridge()).callRaw(method, params, { ...context.bridgeOptions(), mayWrite: confirmed });
    },
  };
  await host.prepare();
  return clean(await command.run(input, context, terminal));
}

async function print(result: Fields | string, usage: Usage, json: boolean): Promise<void> {
  if (json) return console.log(JSON.stringify(result));
  if (typeof result === 'string') return console.log(result);
  if (!process.stdout.isTTY) return console.log(JSON.stringify(result, undefined, 2));
  const { render } = await import('./render.ts');
  console.log(render(result, usage.cli.columns ?? [], process.stdout.columns || 120));
  if (result.confirm_required === true) say('This is a preview. To do it, run the same command with --yes.');
}

export async function runVerb(host: RunningHost, verb: Verb, argv: readonly string[], json: boolean): Promise<void> {
  const usage = usageOf(verb);
  const given = await readArguments(usage, argv);
  const dialect = await dialectFor(usage, given);
  const scope = await terminalScope();
  const running =
    'tool' in verb
      ? callTool(host, verb.tool.name, given, scope, dialect)
      : runCommand(host, verb.plugin, verb.command, parseInput(usage.input, given, dialect), scope, json);
  const result = await running.finally(() => scope.finish());
  if (result !== undefined) await print(result, usage, json);
}
