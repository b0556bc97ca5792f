import { appleEvents } from '@bite/sandbox/testing';
import { startBite } from 'bite/testing';
import { labelOf } from '../../packages/host/src/cli/flags.ts';
import { allVerbs, usageOf } from '../../packages/host/src/cli/verbs.ts';
import { biteProgram } from '../bite.js';
import { Client, runProgram } from '../client.js';
import { figure, markdownTable, measure } from '../measure.js';
import { SCENARIOS } from '../scenarios.js';

const SANDBOXES = {
  small: { title: 'Small' },
  large: { title: 'Large', env: { BITE_SANDBOX_SIZE: 'large' } },
  'no-disk-access': { title: 'No disk access', faults: 'no-disk-access', countsEvents: true },
};
const SCRIPTED_APPS = ['mail', 'notes', 'messages', 'contacts'];

function commandLine(verb, input) {
  const usage = usageOf(verb);
  const positional = (usage.cli.args ?? []).filter((name) => name in input).map((name) => String(input[name]));
  const flags = Object.entries(input)
    .filter(([name]) => !usage.cli.args?.includes(name))
    .flatMap(([name, value]) =>
      [value].flat().map((one) => (one === true ? labelOf(usage, name) : `${labelOf(usage, name)}=${one}`)),
    );
  return [...verb.names[0].split(' '), ...positional, ...flags, '--json'];
}

/** One tool's cells: the median over MCP, the median of the CLI and perhaps the Apple Events of one call. */
async function timeTool(verb, { bite, client, countsEvents }) {
  const { name } = verb.tool;
  const scenario = SCENARIOS[name];
  const events = () => SCRIPTED_APPS.reduce((sum, app) => sum + appleEvents(bite.host, app), 0);
  let [before, sent] = [0, 0];
  const prepare = async () => {
    const input = typeof scenario === 'function' ? await scenario((...call) => client.call(...call)) : scenario;
    before = countsEvents && events();
    return input;
  };
  const after = () => (sent = countsEvents && events() - before);
  try {
    const mcp = await measure((input) => client.call(name, input), { rounds: 5, warmUps: 2, prepare, after });
    const cli = await measure((input) => runProgram(biteProgram(bite.env), commandLine(verb, input)), {
      rounds: 3,
      warmUps: 0,
      prepare,
    });
    return [figure(mcp.median), figure(cli.median), ...(countsEvents ? [sent] : [])];
  } catch (error) {
    const code = /"code":\s*"(\w+)"/.exec(error.message)?.[1] ?? 'failed';
    if (code !== 'fda_required') console.error(error.message);
    return [code, code, ...(countsEvents ? [''] : [])];
  }
}

async function timeSandbox({ env, faults, countsEvents }) {
  const bite = await startBite({ env, faults, config: 'send = "allow"' });
  const client = await Client.connect(biteProgram(bite.env), ['mcp']);
  try {
    const verbs = new Map(allVerbs(bite.host).flatMap((verb) => (verb.tool ? [[verb.tool.name, verb]] : [])));
    const untimed = [...verbs.keys()].filter((name) => !(name in SCENARIOS));
    if (untimed.length > 0) throw new Error(`bench/scenarios.js has no call of ${untimed.join(', ')}.`);
    await runProgram(biteProgram(bite.env), ['index', 'rebuild', '--wait']);
    const cells = new Map();
    for (const name of Object.keys(SCENARIOS))
      cells.set(name, await timeTool(verbs.get(name), { bite, client, countsEvents }));
    return cells;
  } finally {
    await client.close();
    await bite.close();
  }
}

/** Every tool through both faces, in each sandbox. */
export default async function tools({ options }) {
  const chosen = options.sandboxes.split(',').map((name) => SANDBOXES[name]);
  if (chosen.includes(undefined)) throw new Error(`The sandboxes are ${Object.keys(SANDBOXES).join(', ')}.`);
  const columns = [];
  for (const sandbox of chosen) columns.push(await timeSandbox(sandbox));
  const head = chosen.flatMap(({ title, countsEvents }) => [
    `${title}: MCP`,
    'CLI',
    ...(countsEvents ? ['Apple Events'] : []),
  ]);
  const rows = Object.keys(SCENARIOS)
    .sort()
    .map((name) => [`\`${name}\``, ...columns.flatMap((cells) => cells.get(name))]);
  return { markdown: markdownTable(['Tool', ...head], rows) };
}
