import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { mock } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import fc from 'fast-check';
import { afterAwake } from '../src/bridge/awake-timer.ts';
import { createBridgeClient } from '../src/bridge/client.ts';
import { readLines } from '../src/bridge/lines.ts';
import { z } from '../src/index.ts';

const helper = new URL('./fixtures/unruly-helper.mjs', import.meta.url);
const anything = z.looseObject({});
const method = (name, effect, more) => ({ name, effect, params: anything, result: anything, ...more });
const script = (name, language = 'JavaScript') => ({
  target: { name, bundleId: `test.${name}` },
  language,
  file: helper,
});
const read = method('test.read', 'read');
const write = method('test.write', 'create');
const listMail = method('mail.list_all', 'read', { script: script('Mail') });
const sendMail = method('mail.send', 'send', { script: script('Mail') });
const listNotes = method('notes.list', 'read', { script: script('Notes') });
const plugin = { name: 'test', bridge: { methods: [read, write, listMail, sendMail] } };

const failureOf = (promise) =>
  promise.then(
    (result) => expect.fail(`it gave ${JSON.stringify(result)}`),
    (error) => error,
  );

describe('the bridge client', () => {
  let folder;
  let client;
  let env;
  let notifications;
  const optionsWith = (more) => ({
    signal: new AbortController().signal,
    timeoutMs: 20_000,
    background: false,
    ...more,
  });
  const call = (wanted, params = {}, more = {}) => client.call(plugin, wanted, params, optionsWith(more));
  const logged = (word) => {
    const lines = existsSync(env.LOG) ? readFileSync(env.LOG, 'utf8').split('\n') : [];
    return lines.filter((line) => line.startsWith(`${word} `)).map((line) => Number(line.split(' ')[1]));
  };
  const until = async (condition) => {
    while (!condition()) await pause(5);
  };
  const isGone = (pid) => {
    try {
      return !process.kill(pid, 0);
    } catch {
      return true;
    }
  };

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'bite-bridge-'));
    env = { LOG: join(folder, 'log') };
    notifications = [];
    client = createBridgeClient({
      runtime: { dataDir: folder, env },
      plugins: [plugin],
      sandbox: { helperCommand: () => ({ file: process.execPath, args: [fileURLToPath(helper)], env }) },
      onNotification: (...notification) => notifications.push(notification),
    });
  });
  afterEach(async () => {
    await client.close();
    expect(logged('start').filter((pid) => !isGone(pid))).to.eql([]);
    rmSync(folder, { recursive: true });
  });

  it('starts one helper when first needed, matches replies by id and passes notifications on', async () => {
    expect(logged('start')).to.eql([]);
    const [slow, quick] = await Promise.all([
      call(read, { act: 'late' }),
      call(read, { act: 'notify' }, { background: true }),
    ]);
    expect(slow)
      .to.deep.include({ params: { act: 'late' } })
      .and.not.have.property('background');
    expect(quick).to.include({ background: true, pid: slow.pid });
    expect(notifications).to.eql([['test.changed', { n: 1 }]]);
  });

  it('says how to get a helper when none is installed', async () => {
    client = createBridgeClient({ runtime: { dataDir: folder, env }, plugins: [] });
    const error = await failureOf(call(write));
    expect(error).to.include({ code: 'helper_spawn_failed', outcomeUnknown: false });
    expect(error.fix).to.contain('bite install-helper');
    const own = { name: 'finder', bridge: { sources: helper } };
    expect((await failureOf(client.call(own, read, {}, optionsWith()))).message).to.contain('bin/bite-helper-finder');
  });

  for (const [what, greeting] of [
    ['another version', '{"method":"hello","params":{"protocol":2,"version":"9","methods":{}}}'],
    ['another effect', '{"method":"hello","params":{"protocol":1,"version":"9","methods":{"test.write":"read"}}}'],
    ['no greeting', '{"id":1,"result":{}}'],
  ]) {
    it(`sends nothing to a helper with ${what}`, async () => {
      env.GREETING = greeting;
      expect(await failureOf(call(write))).to.include({ code: 'protocol_error', outcomeUnknown: false });
      expect(logged('test.write')).to.eql([]);
    });
  }

  for (const [what, params] of [
    ['garbage', { act: 'print', text: 'Segmentation fault\n' }],
    ['half a line', { act: 'half' }],
    ['a huge line', { act: 'flood' }],
    ['a reply to no request', { act: 'print', text: '{"id":99,"result":{}}\n' }],
    ['a reply with no result', { act: 'reply', reply: {} }],
    ['a result of the wrong shape', { act: 'reply', reply: { result: 5 } }],
  ]) {
    it(`gives protocol_error for ${what}, and then works again`, async () => {
      expect(await failureOf(call(write, params))).to.include({ code: 'protocol_error', outcomeUnknown: true });
      expect(await call(read)).to.have.property('pid');
    });
  }

  it('refuses parameters of the wrong shape before it starts a helper', async () => {
    const strict = method('test.read', 'read', { params: z.object({ id: z.string() }) });
    expect((await failureOf(call(strict))).code).to.equal('invalid_params');
    expect(logged('start')).to.eql([]);
  });

  it('replays a read once, and a write never', async () => {
    const error = await failureOf(call(read, { act: 'die' }));
    expect(error).to.include({ code: 'helper_exited', outcomeUnknown: false });
    expect(error.message).to.contain('status 3: last words');
    expect(await failureOf(call(write, { act: 'die' }))).to.include({ code: 'helper_exited', outcomeUnknown: true });
    expect([logged('test.read').length, logged('test.write').length]).to.eql([2, 1]);
  });

  it('gives a write that a helper could not receive to the next one', async () => {
    const first = await call(read, { act: 'deafen' });
    expect((await call(write)).pid).to.not.equal(first.pid);
    expect(logged('test.write')).to.have.length(1);
  });

  it('backs off from a helper that keeps dying as it starts', async () => {
    env.GREETING = 'die';
    for (let round = 0; round < 2; round++) {
      expect(await failureOf(call(write))).to.include({ code: 'helper_exited_unsent', outcomeUnknown: false });
    }
    expect((await failureOf(call(write, {}, { timeoutMs: 1 }))).code).to.equal('timeout');
    expect(logged('start')).to.have.length(4);
  });

  it('lets other calls finish before it ends a helper that has timed out', async () => {
    const { pid } = await call(read);
    const [stuck, other] = await Promise.all([
      failureOf(call(write, { act: 'hang' }, { timeoutMs: 20 })),
      call(write, { act: 'late' }),
    ]);
    expect(stuck).to.include({ code: 'timeout', outcomeUnknown: true });
    expect(other.pid).to.equal(pid);
    await until(() => isGone(pid));
  });

  it('kills a stuck script on cancel, holds up no other app, and never sends what was queued and gave up', async () => {
    const cancel = new AbortController();
    const stuck = failureOf(call(sendMail, { act: 'hang' }, { signal: cancel.signal }));
    await until(() => logged('script.call').length > 0);
    const [pid] = logged('script.call');
    expect(await failureOf(call(sendMail, {}, { timeoutMs: 10 }))).to.include({
      code: 'timeout',
      outcomeUnknown: false,
    });
    expect((await call(listNotes)).pid).to.not.equal(pid);
    const queued = call(listMail);
    cancel.abort();
    expect(await stuck).to.include({ code: 'cancelled', outcomeUnknown: true });
    expect((await queued).pid).to.not.equal(pid);
    await until(() => isGone(pid));
    expect(logged('script.call')).to.have.length(3);
  });

  it('starts nothing for a call that is already over', async () => {
    const signal = AbortSignal.abort(new DOMException('', 'TimeoutError'));
    expect(await failureOf(call(write, {}, { signal }))).to.include({ code: 'timeout', outcomeUnknown: false });
    expect(logged('start')).to.eql([]);
  });

  it('passes arguments as data, compiles once for each helper, and recycles it', async () => {
    const text = '"\\\n end tell \u2028';
    const first = await call(listMail, { text });
    expect(first).to.include({ app: 'Mail', bundle_id: 'test.Mail', handler: 'dispatch' });
    expect(JSON.parse(first.arguments[0])).to.eql({ method: 'list_all', params: { text } });
    const params = z.object({ text: z.string(), none: z.string().optional(), ids: z.array(z.int()) });
    const reply = method('mail.Reply_to', 'send', { params, script: script('Mail', 'AppleScript') });
    expect(await call(reply, { ids: [1, 2], text })).to.deep.include({
      handler: 'replyto',
      arguments: [text, '', '[1,2]'],
    });
    for (let calls = 0; calls < 1000; calls++) await call(listMail);
    expect(logged('script.load')).to.eql(logged('start')).and.have.length(2);
  });

  it('turns Apple Event numbers into codes with fixes, and takes no reply for an error', async () => {
    const failing = (reply) => failureOf(call(sendMail, { act: 'reply', reply }));
    const thrown = (error) => failing({ result: { text: JSON.stringify({ error: { message: 'Fehler', ...error } }) } });
    for (const [number, code, fix, outcomeUnknown] of [
      [-1743, 'permission_denied', 'Privacy_Automation', false],
      [-1744, 'permission_denied', 'doctor --probe', false],
      [-600, 'app_not_running', 'Open Mail', false],
      [-609, 'app_not_running', 'Open Mail', true],
      [-1712, 'timeout', 'busy', true],
      [-10814, 'app_missing', 'Install Mail', false],
    ]) {
      const error = await thrown({ number });
      expect(error).to.include({ code, outcomeUnknown });
      expect(error.fix).to.contain(fix);
    }
    expect((await failing({ error: { code: 'script_error', message: '', number: -1728 } })).code).to.equal('not_found');
    expect((await thrown({ number: -10000 })).message).to.equal('Mail reported error -10000: Fehler');
    expect((await thrown({ code: 'conflict' })).code).to.equal('conflict');
    for (const text of [undefined, '', '[]', 'missing value']) {
      expect(await failing({ result: { text } })).to.include({ code: 'protocol_error', outcomeUnknown: true });
    }
  });

  it('makes a raw write wait for leave, by the effect in the handshake', async () => {
    const raw = (name, mayWrite) => client.callRaw(name, {}, optionsWith({ mayWrite }));
    expect(await raw('script.load', false)).to.eql({});
    for (const name of ['test.write', 'script.call', 'mail.send']) {
      expect(await failureOf(raw(name, false))).to.include({ fix: 'Add --yes to run it.', outcomeUnknown: false });
    }
    expect((await failureOf(raw('constructor', true))).message).to.contain('script.call, script.load, test.read');
    expect(await raw('test.write', true)).to.include({ method: 'test.write' });
  });

  it('ends a call under way when it closes, and starts no helper afterwards', async () => {
    const stuck = failureOf(call(write, { act: 'hang' }));
    await until(() => logged('test.write').length > 0);
    await client.close();
    expect(await stuck).to.include({ code: 'cancelled', outcomeUnknown: true });
    expect((await failureOf(call(read))).code).to.equal('cancelled');
  });
});

describe("the bridge's lines and timers", () => {
  function reading() {
    const seen = { stream: new PassThrough(), lines: [], faults: [] };
    readLines(
      seen.stream,
      (line) => seen.lines.push(line),
      (fault) => seen.faults.push(fault),
    );
    return seen;
  }

  it('reads the same lines wherever the bytes are cut', () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: 'grapheme' })), fc.integer({ min: 1, max: 9 }), (sent, size) => {
        const { stream, lines } = reading();
        const bytes = Buffer.from(sent.map((line) => `${line}\n`).join(''));
        for (let at = 0; at < bytes.length; at += size) stream.emit('data', bytes.subarray(at, at + size));
        expect(lines).to.eql(sent);
      }),
      { seed: 3 },
    );
  });

  /** The timers that `work` sets, and those that they set in turn, each fired as soon as it is set. */
  function timersOf(work) {
    const timers = [];
    mock.method(globalThis, 'setTimeout', (action, ms, ...args) => timers.push({ ms, fire: () => action(...args) }));
    work();
    for (const timer of timers) timer.fire();
    mock.restoreAll();
    return timers.map(({ ms }) => ms);
  }

  it('gives up on a line that stops half-way', () => {
    const { stream, faults } = reading();
    timersOf(() => stream.emit('data', Buffer.from('{"id":')));
    expect(faults).to.eql(['half a line']);
  });

  it('waits a second at a time, so that a night asleep takes one second off a deadline', () => {
    const expire = mock.fn();
    expect(timersOf(() => afterAwake(2500, expire))).to.eql([1000, 1000, 500]);
    expect(expire.mock.callCount()).to.equal(1);
  });
});
