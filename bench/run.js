// Runs the benchmarks and writes their figures into docs/performance.md, which describes the parts and the options.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Bite } from './bite.js';
import { runProgram } from './client.js';
import { ensureMail } from './library.js';
import { figure } from './measure.js';
import limits from './parts/limits.js';
import million from './parts/million.js';
import peer from './parts/peer.js';
import tools from './parts/tools.js';
import { record } from './report.js';

/** A benchmark that also runs alone, and prints Markdown. */
const script = (name) => async () => ({
  markdown: await runProgram({ file: process.execPath, args: process.execArgv }, [join(import.meta.dirname, name)]),
});

const PARTS = {
  peer,
  limits,
  tools,
  notes: script('notes.js'),
  messages: script('messages.js'),
  native: script('native.js'),
  upkeep: script('upkeep.js'),
  million,
};

/** `native` needs a Swift helper that was built beforehand. */
const usualParts = Object.keys(PARTS).filter((part) => part !== 'native' || process.env.BITE_HELPER_BIN);

const { values: options, tokens } = parseArgs({
  tokens: true,
  options: {
    parts: { type: 'string', default: usualParts.join() },
    size: { type: 'string', default: '100000' },
    sandboxes: { type: 'string', default: 'small,large,no-disk-access' },
    'million-size': { type: 'string', default: '1000000' },
    library: { type: 'string' },
    'million-dir': { type: 'string' },
    venv: { type: 'string' },
    out: { type: 'string', default: join(import.meta.dirname, '..', 'docs') },
  },
});
const PATHS = ['library', 'million-dir', 'venv', 'out'];
for (const name of PATHS) options[name] &&= resolve(options[name]);
const parts = options.parts.split(',');
if (!parts.every((part) => Object.hasOwn(PARTS, part)))
  throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);

// Where things are kept does not bear on a figure, and is nobody else's business.
const given = tokens.filter(({ name }) => !PATHS.includes(name)).map(({ name, value }) => `--${name} ${value}`);
const command = ['npm run bench', ...(given.length > 0 ? ['--', ...given] : [])].join(' ');

const scratch = mkdtempSync(join(tmpdir(), 'bite-bench-'));
let shared;
function mail() {
  const library = ensureMail(options.library ?? join(scratch, 'Library'), { count: Number(options.size) });
  return (shared ??= { library, bite: new Bite(library, join(scratch, 'bite')) });
}

try {
  for (const part of parts) {
    const start = Date.now();
    const result = await PARTS[part]({ options, scratch, mail });
    console.log(`\n## ${part}, in ${figure((Date.now() - start) / 1000)} s\n\n${result.markdown}`);
    if (result.failure) throw new Error(result.failure);
    record(options.out, part, result, command);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
