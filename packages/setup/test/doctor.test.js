import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { responsibleIn } from '../src/doctor/system-settings.ts';
import { startAtHome } from './support.js';

const byName = (checks) => Object.fromEntries(checks.map((check) => [check.name, check]));

describe('the doctor', () => {
  let bite;
  afterEach(() => bite?.close());

  it('finds a fresh sandbox healthy, as a read-only MCP tool too', async () => {
    bite = await startAtHome({ sandbox: true });
    const client = await bite.mcp();
    const { annotations } = (await client.listTools()).tools.find(({ name }) => name === 'doctor');
    expect(annotations.readOnlyHint).to.equal(true);
    const report = await client.call('doctor');
    expect(report.checks.filter(({ state }) => state === 'problem')).to.eql([]);
    expect(report.apps.filter(({ state }) => state === 'authorized')).to.have.length(6);
    expect(Object.keys(byName(report.checks))).to.include.members([
      'helper',
      'scripts',
      'Full Disk Access',
      'search index',
    ]);
    expect(report.clients).to.have.length(10);
    expect(report.helper.capabilities).to.eql(report.apps.map(({ app }) => app));
    expect(report.storage).to.include({ data_dir: bite.home, index_bytes: 0, bin_bytes: 0 });
    expect(report.storage.total_bytes).to.be.above(100_000);
  });

  it('gives each problem its fix and exits 2, and notices by a real read that an app does not answer', async () => {
    bite = await startAtHome({ sandbox: true, faults: 'deny:calendar,not-running:mail,no-disk-access' });
    chmodSync(bite.home, 0o755);
    const { code, json } = await bite.cli(['doctor']);
    const checks = byName(json.checks);
    expect(code).to.equal(2);
    expect(json.checks.filter(({ state, fix }) => state === 'problem' && !fix)).to.eql([]);
    expect(checks.calendar.fix).to.contain('Privacy_Calendars');
    expect(json.apps[0]).to.eql({ app: 'calendar', state: 'denied', ok: false, note: 'Not allowed.' });
    expect(checks.mail.fix).to.contain('Open Mail');
    expect(checks['Full Disk Access'].fix).to.match(/^Turn on \/.* in System Settings.*Privacy_AllFiles/);
    expect(checks['data folder'].state).to.equal('problem');
    await bite.cli(['doctor', '--fix']);
    expect(statSync(bite.home).mode & 0o777).to.equal(0o700);
  });

  it('runs with an invalid config and a broken plugin, and reports both', async () => {
    bite = await startAtHome();
    bite.configure('send = "maybe"\n[plugins]\nmusic = "./gone"');
    const checks = byName((await bite.cli(['doctor'])).json.checks);
    expect(checks.config.detail).to.contain('line 1, at send');
    expect(checks['plugin music'].fix).to.contain('bite plugins remove music');
  });

  it("does not offer to mend a client's entry whose Library has gone", async () => {
    bite = await startAtHome();
    const entry = { command: process.execPath, args: ['mcp', '--library', bite.path('gone')] };
    bite.write('.cursor/mcp.json', JSON.stringify({ mcpServers: { bite: entry } }));
    expect(byName((await bite.call('doctor')).checks).Cursor.fix).to.contain('--client cursor --library');
  });

  it('names the app that started bite, or Node where that app has disclaimed it', () => {
    const under = (...programs) =>
      responsibleIn(
        ['/sbin/launchd', ...programs].map((program, at) => `  ${at + 1}  ${at} ${program}`).join('\n'),
        programs.length + 1,
        '/bin/node',
      );
    const code = '/Applications/Visual Studio Code.app';
    expect(
      under(`${code}/Contents/MacOS/Code`, `${code}/Contents/Frameworks/Helper.app/Contents/MacOS/Helper`, '-zsh'),
    ).to.equal(code);
    const claude = '/Applications/Claude.app/Contents';
    expect(under(`${claude}/MacOS/Claude`, `${claude}/Helpers/disclaimer`)).to.equal('/bin/node');
    expect(under()).to.equal('/bin/node');
    bite = undefined;
  });
});

describe('on a Mac whose helper is given', () => {
  let bite;
  before(async () => {
    bite = await startAtHome({ config: 'disabled_apps = ["index"]' });
  });
  after(() => bite.close());
  const helper = fileURLToPath(new URL('fixtures/verdict-helper.mjs', import.meta.url));
  const run = (argv, verdicts, env) =>
    bite.cli(argv, {
      env: { BITE_LIBRARY: undefined, BITE_HELPER_BIN: helper, VERDICTS: JSON.stringify(verdicts), ...env },
    });

  it('the doctor prompts only with --probe, and does not trust a grant whose read fails', async () => {
    const verdicts = {
      calendar: 'write_only',
      contacts: 'restricted',
      mail: 'authorized',
      Mail: -1743,
      notes: 'app_missing',
      AppleScript: 'Expected end.',
    };
    const [plain, probed] = await Promise.all([run(['doctor'], verdicts), run(['doctor', '--probe'], verdicts)]);
    const checks = byName(plain.json.checks);
    expect(checks.reminders).to.include({ state: 'note', fix: 'Run: bite doctor --probe' });
    expect(byName(probed.json.checks).reminders.state).to.equal('ok');
    expect(checks.calendar.fix).to.contain('Full Access');
    expect(checks.mail.fix).to.contain('off and on');
    expect([checks.contacts.state, checks.notes.state]).to.eql(['problem', 'problem']);
    expect(plain.json.checks.find(({ name }) => name.endsWith('.applescript')).detail).to.contain('Expected end.');
  });

  it('setup asks for each permission, and writes the clients although one is refused', async () => {
    const { code, json, stderr } = await run(['setup', '--client', 'cursor'], { calendar: 'denied' });
    const steps = byName(json.steps);
    expect([code, steps.calendar.state, steps.reminders.state]).to.eql([2, 'problem', 'ok']);
    expect(stderr).to.contain('Full Disk Access belongs to the program that starts bite');
    expect(JSON.parse(bite.read('.cursor/mcp.json')).mcpServers.bite.args.slice(1)).to.eql(['mcp']);
  });

  it('both say how to get a compiler when there is neither a helper nor one', async () => {
    const env = { BITE_HELPER_BIN: join(bite.home, 'bin', 'bite-helper'), PATH: bite.path('nothing') };
    const [doctor, setup] = await Promise.all([run(['doctor'], {}, env), run(['setup'], {}, env)]);
    const problemsIn = (checks) => checks.filter(({ state }) => state === 'problem').map(({ name }) => name);
    expect(problemsIn(doctor.json.checks)).to.eql(['toolchain', 'bite-helper']);
    expect(problemsIn(setup.json.steps)).to.eql(['build']);
    expect(byName(setup.json.steps).build.fix).to.equal(byName(doctor.json.checks).toolchain.fix);
  });
});

describe('in the sandbox', () => {
  let bite;
  before(async () => {
    bite = await startAtHome({ sandbox: true });
  });
  after(() => bite.close());

  it('the helper answers, and a raw write needs --yes and heeds read_only and send', async () => {
    const helper = (...argv) => bite.cli(['helper', ...argv, '--json']).then(({ json }) => json);
    const [ping, version, probe, write, garbled] = await Promise.all([
      helper('ping'),
      helper('version'),
      helper('raw', 'sys.probe', '{"app": "mail"}'),
      helper('raw', 'calendar.delete'),
      helper('raw', 'sys.ping', '[1]'),
    ]);
    expect([ping, version.protocol, probe]).to.eql([{ pong: true }, 1, { state: 'authorized' }]);
    expect(write.error.fix).to.contain('--yes');
    expect(garbled.error.message).to.contain('JSON object');
    bite.configure('read_only = true');
    expect((await helper('raw', 'calendar.delete', '--yes')).error.code).to.equal('read_only');
    bite.configure('send = "off"');
    expect((await helper('raw', 'mail.send', '--yes')).error.code).to.equal('send_disabled');
    bite.configure('');
  });

  it('setup starts the first index, and uninstall ends its worker', async () => {
    // An app that hangs keeps the worker at work.
    const { json } = await bite.cli(['setup', '--yes'], { env: { BITE_SANDBOX_FAULTS: 'hang:notes,no-disk-access' } });
    expect(byName(json.steps).index.state).to.equal('ok');
    expect(json.steps.some(({ detail }) => detail.startsWith('Left out for now: messages'))).to.equal(true);
    const removal = await bite.cli(['uninstall', '--yes']);
    expect(removal.json.stopped_jobs).to.equal(1);
    expect(statSync(bite.home, { throwIfNoEntry: false })).to.equal(undefined);
  });
});
