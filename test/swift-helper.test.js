// The real helper as a process, built on the stand-ins, whose scripts have the handlers echo, fail, nothing and hang.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect } from 'chai';

const binary = process.env.BITE_HELPER_BIN;
const MAIL = { key: 'k', app: 'Mail', bundle_id: 'com.apple.mail' };

describe('the Swift helper', () => {
  let home;
  let child;
  let input;
  let lines;

  const next = async () => JSON.parse((await lines.next()).value);
  const send = (method, params, more) => input.write(`${JSON.stringify({ id: 1, method, params, ...more })}\n`);
  function ask(method, params, more) {
    send(method, params, more);
    return next();
  }
  const call = (handler, texts = [], more = {}) => ask('script.call', { ...MAIL, handler, arguments: texts }, more);
  const setMail = (grant) =>
    writeFileSync(join(home, 'stand-ins/access.json'), JSON.stringify({ [MAIL.bundle_id]: grant }));

  async function start(file, args = [], stdio = ['pipe', 'pipe', 'inherit']) {
    child = spawn(file, args, { env: { BITE_HOME: home }, stdio });
    input = child.stdin ?? child.stdio[3];
    lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    await next();
    await ask('script.load', { key: 'k', language: 'JavaScript', source: 'any' });
  }

  before(function () {
    if (!binary || process.platform === 'darwin') this.skip();
  });
  beforeEach(() => {
    home = mkdtempSync(join(tmpdir(), 'bite-swift-'));
    mkdirSync(join(home, 'stand-ins'));
    return start(binary);
  });
  afterEach(() => {
    child.kill('SIGKILL');
    rmSync(home, { recursive: true });
  });

  it('hands any text to a script as that text', async () => {
    const texts = ['"); Application("Finder") //', '\\ \n\r\t\u2028', '', '\uFEFFZoë 🍎', 'x'.repeat(5_000_000)];
    expect(JSON.parse((await call('echo', texts)).result.text)).to.eql(texts);
  });

  it("passes on a script's error number, a compile error and an empty reply", async () => {
    expect((await call('fail', ['-1728'])).error).to.include({ code: 'script_error', number: -1728, app: 'Mail' });
    expect((await ask('script.load', { key: 'bad', language: 'AppleScript', source: '' })).error.number).to.equal(
      -2740,
    );
    expect((await call('nothing')).result).to.eql({});
  });

  it('neither launches an app nor prompts for background work', async () => {
    const numbers = { closed: -600, will_allow: -1744, denied: -1743 };
    for (const [grant, number] of Object.entries(numbers)) {
      setMail(grant);
      expect((await call('echo', [], { background: true })).error.number).to.equal(number);
    }
    setMail('missing');
    expect((await call('echo')).error.code).to.equal('app_missing');
    setMail('granted');
    expect((await call('echo', [], { background: true })).result).to.eql({ text: '[]' });
  });

  it('answers Calendar while a script is stuck', async () => {
    send('script.call', { ...MAIL, handler: 'hang', arguments: [] });
    expect((await ask('calendar.calendars', { prompt: false })).result.default_id).to.equal('home');
  });

  it('refuses a line past its limit or nested too deep, and goes on', async () => {
    expect((await ask('sys.ping', { text: 'x'.repeat(65 << 20) })).error.code).to.equal('too_large');
    input.write(`${'['.repeat(100_000)}\n`);
    expect((await next()).error.code).to.equal('protocol_error');
    expect((await ask('sys.ping')).result).to.eql({ pong: true });
  });

  it('answers what it was asked before its input ended', async () => {
    const exit = once(child, 'exit');
    send('reminders.lists', { prompt: false });
    input.end();
    expect((await next()).result.default_id).to.equal('reminders');
    expect(await exit).to.eql([0, null]);
  });

  it('ends when its parent is killed, even with a stuck script and its input still open', async () => {
    child.kill('SIGKILL');
    // Node closes a child's stdin when the child ends, so the helper's input is a pipe of its own: descriptor 3.
    const parent = "require('child_process').spawn(process.argv[1], { stdio: [3, 1, 2] })";
    await start(process.execPath, ['-e', parent, binary], ['ignore', 'pipe', 'inherit', 'pipe']);
    send('script.call', { ...MAIL, handler: 'hang', arguments: [] });
    await ask('sys.ping');
    child.kill('SIGKILL');
    expect((await lines.next()).done).to.equal(true);
  });
});
