// Compares an index that has taken many small updates with a fresh one, and times an idle server.
//
//   node --import tsx bench/upkeep.js [--items 100000] [--updates 5000] [--idle-seconds 60]
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Bite, biteProgram } from './bite.js';
import { Client } from './client.js';
import { figure, interleave, limitTable } from './measure.js';
import { stateFile, word } from './upkeep-source.js';

const { values: options } = parseArgs({
  options: {
    items: { type: 'string', default: '100000' },
    updates: { type: 'string', default: '5000' },
    'idle-seconds': { type: 'string', default: '60' },
  },
});
const [count, updates, idleSeconds] = [options.items, options.updates, options['idle-seconds']].map(Number);
const scratch = mkdtempSync(join(tmpdir(), 'bite-bench-'));

const QUERIES = {
  'a rare word': () => word(randomInt(100_000, 200_000)),
  'a common word': () => word(randomInt(60, 360)),
  'two words': () => `${word(randomInt(400, 900))} ${word(randomInt(900, 1500))}`,
};

async function untilIdle(client) {
  while ((await client.call('index_status')).jobs.some(({ state }) => state === 'running')) await pause(200);
}

/** A server on an index that was built after `steps` changes. */
async function indexAfter(steps) {
  const home = mkdtempSync(join(scratch, 'home-'));
  const advance = (to) => {
    writeFileSync(join(home, 'next'), JSON.stringify({ count, steps: to }));
    renameSync(join(home, 'next'), stateFile(home));
  };
  advance(steps);
  const plugin = JSON.stringify(join(import.meta.dirname, 'upkeep-source.js'));
  writeFileSync(join(home, 'config.toml'), `[plugins]\nstream = ${plugin}\n`);
  const bite = new Bite(scratch, home);
  await bite.cli('index', 'rebuild', '--wait');
  return { bite, advance, client: await bite.connect() };
}

async function compare() {
  const worn = await indexAfter(0);
  const fresh = await indexAfter(updates);
  try {
    for (let step = 1; step <= updates; step++) {
      worn.advance(step);
      await worn.client.call('search', { query: QUERIES['a rare word'](), limit: 1 });
    }
    await untilIdle(worn.client);
    // A new server, so that neither has had more practice.
    await worn.client.close();
    worn.client = await worn.bite.connect();
    const rows = [];
    for (const [kind, prepare] of Object.entries(QUERIES)) {
      const searches = [worn, fresh].map((index) => (query) => index.client.call('search', { query }));
      const [after, before] = await interleave(searches, { rounds: 200, warmUps: 50, prepare });
      const name = `Search for ${kind}: ${figure(after.median)} ms against ${figure(before.median)} ms`;
      rows.push({ name, value: after.median / before.median, limit: 1.5, unit: 'x' });
    }
    const [after, before] = [worn, fresh].map(({ bite }) => bite.indexSize());
    const name = `Size on disk: ${figure(after)} MB against ${figure(before)} MB`;
    return [...rows, { name, value: after / before, limit: 1.5, unit: 'x' }];
  } finally {
    await Promise.all([worn, fresh].map(({ client }) => client.close()));
  }
}

/** In seconds, of a process and its children. Linux's `ps` counts only whole ones. */
function cpuTime(parent) {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,time='], { encoding: 'utf8' }).trim().split('\n');
  const family = lines.map((line) => line.trim().split(/\s+/)).filter((ids) => ids.slice(0, 2).includes(`${parent}`));
  const seconds = ([pid, , time]) => {
    if (process.platform !== 'linux') return time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
    return (Number(user) + Number(system)) / 100;
  };
  return family.reduce((sum, member) => sum + seconds(member), 0);
}

async function idle() {
  const env = { PATH: process.env.PATH, BITE_HOME: join(scratch, 'sandbox'), BITE_SANDBOX: '1' };
  const client = await Client.connect(biteProgram(env), ['mcp']);
  try {
    await client.call('index_rebuild', { wait: true });
    await client.call('search', { query: 'roof' });
    const before = cpuTime(client.pid);
    await pause(idleSeconds * 1000);
    const value = ((cpuTime(client.pid) - before) / idleSeconds) * 100;
    return { name: 'An idle server that follows six apps, with its helper', value, limit: 1, unit: '% of a core' };
  } finally {
    await client.close();
  }
}

try {
  const rows = [...(await compare()), await idle()];
  console.log(`${figure(count, 7)} items after ${figure(updates, 7)} updates, one at a time, against a fresh index.`);
  console.log(`\n${limitTable(rows)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
