// In golden/, `>` is a line from the host and `<` one from the helper. "…" stands for any text and, as
// a key, for any further keys. With BITE_HELPER_BIN the Swift helper is held to the same lines.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { createBridgeClient } from '../src/bridge/client.ts';

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const linesOf = (name) => readFileSync(pathOf(`golden/${name}`), 'utf8').split('\n');

/** What was said, with "…" wherever the golden line has it. */
function masked(said, golden) {
  if (golden === '…' && typeof said === 'string') return golden;
  if (said?.constructor !== Object || golden?.constructor !== Object) return said;
  const kept = Object.entries(said).filter(([key]) => key in golden || !('…' in golden));
  return {
    ...Object.fromEntries(kept.map(([key, value]) => [key, masked(value, golden[key])])),
    ...('…' in golden && { '…': '…' }),
  };
}

async function converse({ file, args, env }, name) {
  const helper = spawn(file, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const exit = once(helper, 'exit');
  const said = createInterface({ input: helper.stdout })[Symbol.asyncIterator]();
  try {
    for (const line of linesOf(name)) {
      if (line.startsWith('>')) helper.stdin.write(`${line.slice(2)}\n`);
      if (!line.startsWith('<')) continue;
      const golden = JSON.parse(line.slice(2));
      expect(masked(JSON.parse((await said.next()).value), golden)).to.eql(golden);
    }
  } finally {
    helper.stdin.end();
  }
  expect(await exit).to.eql([0, null]);
}

describe('the golden conversations', () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  after(() => bite.close());

  for (const name of readdirSync(pathOf('golden'))) {
    it(`hold for the fake helper: ${name}`, async () => {
      const sandbox = await bite.host.product.loadSandbox();
      await converse(sandbox.helperCommand(bite.host, bite.host.plugins), name);
    });

    it(`hold for the Swift helper: ${name}`, async function () {
      if (!process.env.BITE_HELPER_BIN) this.skip();
      await converse({ file: process.env.BITE_HELPER_BIN, args: [] }, name);
    });
  }

  it('hold for the host', async () => {
    const command = {
      file: process.execPath,
      args: [pathOf('fixtures/reciting-helper.mjs'), pathOf('golden/system.txt')],
    };
    const client = createBridgeClient({ runtime: {}, plugins: [], sandbox: { helperCommand: () => command } });
    const messages = (mark) =>
      linesOf('system.txt')
        .filter((line) => line.startsWith(mark))
        .map((line) => JSON.parse(line.slice(2)));
    const outcomes = [];
    for (const { id, method, params, background } of messages('>')) {
      const options = { signal: new AbortController().signal, timeoutMs: 20_000, background, mayWrite: true };
      outcomes.push(
        await client.callRaw(method, params, options).then(
          (result) => ({ id, result }),
          (error) => ({ id, error: error.toJSON() }),
        ),
      );
    }
    await client.close();
    expect(outcomes).to.eql(messages('<').slice(1));
  });
});
