// FUZZ_SECONDS makes the run last that long, with a fresh seed.
import childProcess from 'node:child_process';
import { EventEmitter } from 'node:events';
import { syncBuiltinESMExports } from 'node:module';
import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import fc from 'fast-check';
import { createBridgeClient } from '../src/bridge/client.ts';
import { BiteError, z } from '../src/index.ts';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const RUNS = SECONDS
  ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: SECONDS * 1000 }
  : { numRuns: 300, seed: 9 };

const write = { name: 'test.write', effect: 'create', params: z.object({}), result: z.object({ n: z.int() }) };
const plugin = { name: 'test', bridge: { methods: [write] } };
const HELLO = { method: 'hello', params: { protocol: 1, version: 't', methods: { [write.name]: write.effect } } };
const REPLY = { id: 1, result: { n: 7 } };

const or = (...likely) => fc.oneof(fc.constantFrom(...likely), fc.jsonValue({ maxDepth: 2 }));
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const message = some({
  id: or(1, 0, 2, -1, 1.5, '1'),
  method: or('hello', 'test.changed', '__proto__'),
  params: or(HELLO.params),
  result: or(REPLY.result),
  error: fc.oneof(or(null), some({ code: or('timeout', 'not_found'), message: or('No.'), number: or(-1712, -1743) })),
});
const bytesOf = (json) => Buffer.from(JSON.stringify(json));
const damaged = (json) =>
  fc
    .tuple(fc.nat(bytesOf(json).length), fc.nat(3), fc.uint8Array({ maxLength: 3 }))
    .map(([at, cut, put]) => Buffer.concat([bytesOf(json).subarray(0, at), put, bytesOf(json).subarray(at + cut)]));
const greeting = fc.oneof({ arbitrary: fc.constant(bytesOf(HELLO)), weight: 4 }, damaged(HELLO), message.map(bytesOf));
const line = fc.oneof(
  fc.constant(bytesOf(REPLY)),
  damaged(REPLY),
  message.map(bytesOf),
  fc.uint8Array(),
  fc.nat(20_000).map((depth) => Buffer.from(`{"id":1,"result":${'['.repeat(depth)}${']'.repeat(depth)}}`)),
);

/** A helper without a process: it greets, says its lines in pieces of that size, and exits. */
function recite(hello, lines, size, requests) {
  const pipe = () => Object.assign(new PassThrough(), { unref() {} });
  const child = Object.assign(new EventEmitter(), {
    stdin: pipe(),
    stdout: pipe(),
    stderr: pipe(),
    unref() {},
    kill() {},
  });
  child.stdin.on('data', (request) => requests.push(request));
  void (async () => {
    await nextTurn();
    for (const said of [[hello], lines]) {
      const bytes = Buffer.concat(said.flatMap((each) => [each, Buffer.from('\n')]));
      for (let at = 0; at < bytes.length; at += size) child.stdout.emit('data', bytes.subarray(at, at + size));
      await nextTurn();
    }
    child.stdout.destroy();
    child.emit('close', 1, null);
  })();
  return child;
}

describe('whatever lines a helper writes', function () {
  this.timeout(30_000 + SECONDS * 1000);
  const { spawn } = childProcess;
  after(() => {
    childProcess.spawn = spawn;
    syncBuiltinESMExports();
  });

  it('a write ends in a valid result or a clear error, and is never sent twice', async () => {
    let start;
    const endings = new Set();
    childProcess.spawn = () => start();
    syncBuiltinESMExports();
    const talks = [greeting, fc.array(line, { maxLength: 4 }), fc.integer({ min: 1, max: 500 })];
    const property = fc.asyncProperty(...talks, async (hello, lines, size) => {
      const requests = [];
      start = () => recite(hello, lines, size, requests);
      const client = createBridgeClient({ runtime: { dataDir: '', env: {} }, plugins: [plugin], onNotification() {} });
      const options = { signal: new AbortController().signal, timeoutMs: 20_000, background: false };
      const ending = await client.call(plugin, write, {}, options).catch((error) => error);
      await client.close();

      endings.add(ending.code ?? 'result');
      expect(requests.length).to.be.at.most(1);
      if (!(ending instanceof Error)) return void write.result.parse(ending);
      expect(ending).to.be.instanceOf(BiteError);
      expect(ending.cause).to.not.be.instanceOf(Error);
      if (['protocol_error', 'helper_exited'].includes(ending.code)) {
        expect(ending.outcomeUnknown).to.equal(requests.length === 1);
      }
    });
    await fc.assert(property, RUNS);
    expect([...endings]).to.include.members(['result', 'protocol_error', 'helper_exited']);
  });
});
