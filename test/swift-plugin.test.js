// The Finder example's own Swift, built by the real compiler and run on real files.
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { build } from 'esbuild';

const example = join(import.meta.dirname, '../examples/app-finder');

describe("a plugin's own Swift module", function () {
  this.timeout(600_000);
  let bite;
  let home;
  const cli = async (...argv) => (await bite.cli([...argv, '--json'], { env: { CFFIXED_USER_HOME: home } })).json;

  before(async function () {
    const { BITE_HELPER_BIN } = process.env;
    if (!BITE_HELPER_BIN) this.skip();
    bite = await startBite({ config: 'disabled_apps = ["index"]', env: { BITE_SANDBOX: '0', BITE_HELPER_BIN } });
    const plugin = join(bite.home, 'finder/dist/index.mjs');
    const entryPoints = [join(example, 'src/index.ts')];
    await build({
      entryPoints,
      outfile: plugin,
      bundle: true,
      format: 'esm',
      platform: 'node',
      external: ['bite/plugin'],
    });
    symlinkSync(join(example, 'swift'), join(bite.home, 'finder/swift'));

    home = join(realpathSync(bite.home), 'sam');
    for (const folder of ['Documents', 'Library/Keychains', '.ssh']) mkdirSync(join(home, folder), { recursive: true });
    writeFileSync(join(home, 'Documents/Zoë "1".txt'), 'four');
    symlinkSync(join(home, 'Library'), join(home, 'Documents/shortcut'));
    expect(await cli('plugins', 'add', plugin)).to.include({ added: 'finder' });
  });
  after(() => bite?.close());

  it('is served by a binary of its own', async () => {
    const { items } = await cli('finder', 'list', '~/Documents/');
    expect(items.map(({ path, kind, bytes }) => [basename(path).normalize(), kind, bytes])).to.eql([
      ['shortcut', 'link', undefined],
      ['Zoë "1".txt', 'file', 4],
    ]);
  });

  it('finds no way out of reach through a link or through ..', async () => {
    for (const path of ['~/Documents/shortcut/Keychains', '~/Documents/../.ssh', '~/..', '~/Nowhere']) {
      expect((await cli('finder', 'list', path)).error?.code, path).to.equal('not_found');
    }
  });
});
