import { readFileSync } from 'node:fs';
import { type Method, type Script, scriptLoad } from '../api/bridge.ts';
import { BiteError } from '../api/errors.ts';
import type { Fields } from '../api/tool.ts';
import { badReply, toError, withOutcome } from './failures.ts';
import { appleScriptHandler, outcome, parseJson, scriptCall, verbOf } from './protocol.ts';

export type Send = (method: Method, params: Fields) => Promise<unknown>;

const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** Arguments travel as data: nothing is ever spliced into a script. */
function invocation(method: Method, script: Script, params: Fields): { handler: string; arguments: string[] } {
  if (script.language === 'JavaScript') {
    return { handler: 'dispatch', arguments: [JSON.stringify({ method: verbOf(method.name), params })] };
  }
  const values = Object.keys(method.params.shape).map((name) => asText(params[name]));
  return { handler: appleScriptHandler(method.name), arguments: values };
}

async function load(script: Script, send: Send): Promise<void> {
  const source = readFileSync(script.file, 'utf8');
  try {
    await send(scriptLoad, { key: script.file.href, language: script.language, source });
  } catch (thrown) {
    // Compiling changes nothing, so the call itself has not been sent.
    const error = BiteError.from(thrown);
    throw error.code === 'helper_exited'
      ? new BiteError('helper_exited_unsent', error.message)
      : withOutcome(error, false);
  }
}

/** Runs one handler in a helper that has compiled the scripts whose keys are in `loaded`. */
export async function runScript(
  method: Method,
  script: Script,
  params: Fields,
  loaded: Set<string>,
  send: Send,
): Promise<unknown> {
  const key = script.file.href;
  const { name: app, bundleId } = script.target;
  if (!loaded.has(key)) await load(script, send);
  loaded.add(key);

  const reply = await send(scriptCall, { key, app, bundle_id: bundleId, ...invocation(method, script, params) });
  const text = scriptCall.result.safeParse(reply).data?.text;
  if (!text) throw badReply(`${app} gave an empty reply to ${method.name}.`);
  const json = parseJson(text);
  const ended = outcome.safeParse(script.language === 'JavaScript' ? json : { result: json }).data;
  if (!ended) throw badReply(`The script's reply to ${method.name} could not be read.`);
  if (ended.error) throw toError(ended.error, app);
  return ended.result;
}
