import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { addDays, formatDay } from '@bite/kit/dates';
import { definePlugin, readTool, z } from 'bite/plugin';
import { startBite } from 'bite/testing';
import { Tiktoken } from 'js-tiktoken/lite';
import ranks from 'js-tiktoken/ranks/o200k_base';
import { Bite, biteProgram, untilEnded } from '../bite.js';
import { Client, runProgram } from '../client.js';
import { warmUp } from '../library.js';
import { elapsed, figure, interleave, limitTable, measure, quantile } from '../measure.js';
import { Queries } from '../queries.js';
import { memoryOf } from '../resources.js';

const FIRST_RUN_PATIENCE_MS = 120_000;
const MOST_SEARCHES_IN_CRAWL = 200;

/** `env` goes to Node and to bite alike. */
async function startUp(bite, sandbox, env = {}) {
  const withEnv = (program) => ({ ...program, env: { ...program.env, ...env } });
  const started = [];
  const [node, list, verb] = await interleave(
    [
      () => runProgram(withEnv({ file: process.execPath }), ['-e', '0']),
      async () => {
        started.push(await Client.connect(withEnv(biteProgram(sandbox.env)), ['mcp']));
        await started[0].request('tools/list');
      },
      () => runProgram(withEnv(bite.program), ['mail', 'search', '--mailbox', 'inbox']),
    ],
    { rounds: 21, warmUps: 2, after: () => started.pop()?.close() },
  );
  const setting = Object.keys(env).map((name) => `, with \`${name}\``);
  const times = (name, { median }, limit) => ({
    name: `${name}${setting.join('')}: ${figure(median)} ms against ${figure(node.median)} ms for \`node -e 0\``,
    value: median / node.median,
    limit,
    unit: 'x',
  });
  return [times('Spawn to `tools/list`', list, 3), times('A CLI verb that reads a store', verb, 4)];
}

async function pipelineCost(library) {
  const shape = z.object({ text: z.string() });
  const echo = readTool({
    name: 'bench_echo',
    description: 'Does nothing.',
    input: shape,
    output: shape,
    run: (input) => input,
  });
  const bite = await startBite({
    library,
    plugins: [definePlugin({ api: 1, name: 'bench', description: 'Nothing', tools: [echo] })],
  });
  const { median } = await measure(() => bite.call('bench_echo', { text: 'hello' }), { rounds: 2000, warmUps: 200 });
  await bite.close();
  return { name: "The pipeline's own cost per call", value: median, limit: 0.3, unit: 'ms' };
}

/** The p95 of every kind of query together. */
export const searchTail = async (client, queries) =>
  (
    await measure((query) => client.call('search', { query }), {
      rounds: 300,
      warmUps: 40,
      prepare: (round) => queries.mixed(round),
    })
  ).p95;

async function serving(bite, queries) {
  bite.warmUp();
  const client = await bite.connect();
  try {
    await client.request('tools/list');
    await pause(2000);
    const idle = memoryOf(client.pid);
    const p95 = await searchTail(client, queries);
    return { idle, p95, searching: memoryOf(client.pid, { peak: true }) };
  } finally {
    await client.close();
  }
}

async function catalogTokens(sandbox) {
  const { tools } = await (await sandbox.mcp()).listTools();
  const offered = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return new Tiktoken(ranks).encode(JSON.stringify(offered)).length;
}

/** A message at the far end of the newest 30 days, which a crawl from the newest reaches last. */
async function oldestRecent(bite) {
  const newest = (await bite.cli('mail', 'search', '--limit', '1')).messages[0];
  const until = addDays(formatDay(Date.parse(newest.date)), -30);
  return (await bite.cli('mail', 'search', '--until', until, '--limit', '1')).messages[0];
}

/** A first search on an empty index, and then searches while its crawl goes on. */
async function firstRun(fresh, wanted, queries) {
  const start = performance.now();
  const client = await fresh.connect();
  const input = { query: `"${wanted.subject}"`, since: wanted.date, limit: 200 };
  while (!(await client.call('search', input)).hits.some(({ id }) => id === wanted.id)) {
    if (performance.now() - start > FIRST_RUN_PATIENCE_MS) throw new Error('The recent mail never became searchable.');
    await pause(50);
  }
  const recent = performance.now() - start;

  const worker = (await client.call('index_status')).jobs.find(({ state }) => state === 'running')?.pid;
  const times = [];
  while (worker && memoryOf(worker) > 0 && times.length < MOST_SEARCHES_IN_CRAWL) {
    const query = queries.mixed(times.length);
    times.push(await elapsed(() => client.call('search', { query })));
    await pause(100);
  }
  await client.call('index_crawl_cancel');
  await client.close();
  if (worker) await untilEnded(worker);
  fresh.remove();
  return { recent, times };
}

/** The limits that bite sets itself. */
export default async function limits({ mail, scratch }) {
  const { library, bite } = mail();
  const messages = warmUp(library);
  const queries = new Queries(messages);
  const built = bite.built ?? (await bite.build());
  // A copied Library offers only the tools that read it. The sandbox offers all.
  const sandbox = await startBite();
  const [starts, tokens] = [await startUp(bite, sandbox), await catalogTokens(sandbox)];
  // Loading extra certificates slows every start of Node, and so changes the ratio.
  const { NODE_EXTRA_CA_CERTS } = process.env;
  if (NODE_EXTRA_CA_CERTS) starts.push(...(await startUp(bite, sandbox, { NODE_EXTRA_CA_CERTS })));
  await sandbox.close();
  const { idle, p95, searching } = await serving(bite, queries);
  const { recent, times } = await firstRun(
    new Bite(library, join(scratch, 'first-run')),
    await oldestRecent(bite),
    queries,
  );
  return {
    about: `${figure(messages, 7)} messages`,
    markdown: limitTable([
      ...starts,
      await pipelineCost(library),
      { name: 'Warm search, p95', value: p95, limit: 10, unit: 'ms' },
      { name: `Search during a crawl, p95 of ${times.length}`, value: quantile(times, 0.95), limit: 25, unit: 'ms' },
      { name: 'The newest 30 days of mail searchable on first run', value: recent / 1000, limit: 3, unit: 's' },
      { name: 'Memory: idle', value: idle, limit: 100, unit: 'MB' },
      { name: 'Memory: searching, peak', value: searching, limit: 300, unit: 'MB' },
      { name: 'Memory: building, peak', value: built.peakMemory, limit: 1000, unit: 'MB' },
      { name: 'Names, descriptions and input schemas in `tools/list`', value: tokens, limit: 11_000, unit: 'tokens' },
    ]),
  };
}
