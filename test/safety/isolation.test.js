import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { everyCall, learnIds } from './support/every-call.js';

const WATCHER = fileURLToPath(new URL('./support/watcher.cjs', import.meta.url));

/** Node runs the workers and the sandbox's helper, and `ps` tells the doctor who needs Full Disk Access. */
const PROGRAMS = [process.execPath, '/bin/ps'];

describe('the network and the shell', function () {
  this.timeout(180_000);
  let folder, env;
  const logged = (kind) =>
    readFileSync(env.WATCHER_LOG, 'utf8')
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line)[kind] ?? []);

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'bite-watched-'));
    const NODE_OPTIONS = `--require ${JSON.stringify(WATCHER)}`;
    env = { NODE_OPTIONS, WATCHER_LOG: join(folder, 'log'), HOME: folder, TMPDIR: folder };
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  it('are seen by the watcher when a program does use them', () => {
    const script = `child_process.exec('true');
      const server = http.createServer((_, response) => response.end()).listen(0, '127.0.0.1', () =>
        fetch('http://127.0.0.1:' + server.address().port).then(() => process.exit()));`;
    execFileSync(process.execPath, ['-e', script], { env });
    expect(logged('program')).to.eql(['/bin/sh']);
    expect(logged('network')).to.include.members(['listen', 'connect']);
  });

  it('are used by no tool, verb, worker or helper', async () => {
    const bite = await startBite({ env });
    try {
      const client = await bite.mcp();
      for (const [tool, { open = [], aimed = [] }] of Object.entries(everyCall(await learnIds(client.call, true)))) {
        const controls = bite.host.findTool(tool).tool.effect === 'read' ? {} : { confirm: true };
        // Some fail, on an item that an earlier call took away.
        await client.call(tool, { ...(aimed[0] ?? open[0]), ...controls }).catch(() => {});
      }
      for (const argv of [['--help'], ['doctor'], ['setup', '--dry-run']]) await bite.cli(argv);
    } finally {
      await bite.close();
    }
    expect(logged('watching').join()).to.include('--run-job').and.include('sandbox-helper');
    expect(logged('network')).to.eql([]);
    expect(logged('program').filter((program) => !PROGRAMS.includes(program))).to.eql([]);
  });
});
