import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { appleEvents } from '../src/testing.ts';

const pluginPaths = { pantry: fileURLToPath(new URL('fixtures/pantry.js', import.meta.url)) };

describe('the fake helper', () => {
  let first;
  let others;
  /** Another bite on the same made-up Mac. */
  async function start(options) {
    const bite = await startBite({ home: first.home, ...options });
    others.push(bite);
    return bite;
  }
  const count = async (name) => (await first.call('pantry_list')).names.filter((other) => other === name).length;

  before(async () => {
    first = await startBite({ pluginPaths });
  });
  beforeEach(() => {
    others = [];
  });
  afterEach(() => Promise.all(others.map((bite) => bite.close())));
  after(() => first.close());

  it("serves a third party's seeded app to native handlers and scripts alike, and counts Apple Events", async () => {
    const heard = [];
    first.host.hooks.notification.tap('test', (...notification) => heard.push(notification));
    const before = await first.call('pantry_list');
    expect(before.names).to.eql(['small jam']);
    const name = '"); throw 1; \\\n\u2028';
    expect((await first.call('pantry_stock', { name })).names).to.eql(['small jam', name]);
    expect(appleEvents(first.host, 'pantry')).to.equal(2);
    expect(heard).to.eql([['pantry.changed', { id: '1' }]]);
    const after = await first.call('pantry_list');
    expect(after.names).to.have.length(2);
    expect(after.revision).to.not.equal(before.revision);
  });

  it('gives a twin its arguments as text, and only if the AppleScript has the handler', async () => {
    expect(await first.call('pantry_echo', { name: 'a"b', count: 2 })).to.include({ name: 'a"b', count: '2' });
    expect((await first.fails('pantry_absent')).message).to.contain('-1708');
    expect((await first.fails('pantry_unserved')).message).to.contain('no handler for pantry.unserved');
  });

  it('loses no write when several helpers work at once', async () => {
    const second = await start();
    const writes = [first, second].flatMap((bite) =>
      ['pantry_add', 'pantry_stock'].flatMap((tool) =>
        Array.from({ length: 10 }, () => bite.call(tool, { name: 'rice' })),
      ),
    );
    await Promise.all(writes);
    expect(await count('rice')).to.equal(40);
  });

  it('dies once for each process, so that a read succeeds and a write is not repeated', async () => {
    const bite = await start({ faults: 'die-on-first-read, die-after-first-write' });
    expect((await bite.call('pantry_names')).names).to.include('small jam');
    const error = await bite.fails('pantry_add', { name: 'salt' });
    expect(error.code).to.equal('helper_exited');
    expect(error.fix).to.contain('pantry_list');
    await bite.call('pantry_stock', { name: 'pepper' });
    const { json } = await bite.cli(['pantry', 'stock', '--name', 'flour', '--json']);
    expect(json.error.code).to.equal('helper_exited');
    expect([await count('salt'), await count('pepper'), await count('flour')]).to.eql([1, 1, 1]);
  });

  it('denies an app on both routes, with the link to System Settings', async () => {
    const bite = await start({ faults: 'deny:pantry' });
    for (const error of await Promise.all([bite.fails('pantry_list'), bite.fails('pantry_names')])) {
      expect(error.code).to.equal('permission_denied');
      expect(error.fix).to.contain('x-apple.systempreferences:');
    }
  });

  it('needs a running app for scripts only', async () => {
    const bite = await start({ faults: 'not-running:pantry' });
    expect(await bite.fails('pantry_names')).to.include({
      code: 'app_not_running',
      fix: 'Open Pantry, then try again.',
    });
    expect((await bite.call('pantry_list')).names).to.include('small jam');
  });

  it('lets an app hang until the deadline', async () => {
    const bite = await start({ faults: 'hang:pantry', env: { BITE_TIMEOUT_SECS: '0.4' } });
    expect((await bite.fails('pantry_names')).code).to.equal('timeout');
  });

  it('refuses a fault that it does not know', async () => {
    for (const faults of ['no-disc-access', 'deny:pantyr']) {
      const error = await start({ faults }).catch((thrown) => thrown);
      expect(error.code).to.equal('config_error');
      expect(error.fix).to.contain('no-disk-access').and.contain('pantry');
    }
  });

  it('is made afresh after a reset, once, when several processes come at the same moment', async () => {
    const bite = await startBite({ pluginPaths });
    others.push(bite);
    await bite.cli(['pantry', 'add', '--name', 'tea']);
    await bite.cli(['sandbox', 'reset']);
    expect(existsSync(join(bite.home, 'sandbox'))).to.equal(false);
    await Promise.all([1, 2, 3].map(() => bite.cli(['pantry', 'add', '--name', 'oats'])));
    expect((await bite.cli(['pantry', 'list'])).json.names).to.eql(['small jam', 'oats', 'oats', 'oats']);
  });
});
