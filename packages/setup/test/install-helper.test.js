import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { startBite } from 'bite/testing';
import { expect } from 'chai';

const fixture = (name) => join(import.meta.dirname, 'fixtures', name);
const PLUGIN = `export default { api: 1, name: 'lamp', description: 'A lamp', tools: [],
  bridge: { methods: [], module: 'LampBridge', sources: new URL('./swift/', import.meta.url) } };`;

describe('bite install-helper, with a made-up compiler', () => {
  let bite;
  const onMac = {
    PATH: fixture('toolchain') + delimiter + process.env.PATH,
    NODE_OPTIONS: `--require ${JSON.stringify(fixture('as-on-a-mac.cjs'))}`,
    BITE_SANDBOX: '0',
  };
  const cli = (argv, env) => bite.cli([...argv, '--json'], { env: { ...onMac, ...env } });
  const at = (...path) => join(bite.home, ...path);
  const inodeOf = (name) => statSync(at('bin', name)).ino;
  const log = () => readFileSync(at('toolchain.log'), 'utf8');

  before(async () => {
    bite = await startBite();
    mkdirSync(at('lamp/swift'), { recursive: true });
    writeFileSync(at('lamp/plugin.mjs'), PLUGIN);
    writeFileSync(at('lamp/swift/Lamp.swift'), 'struct LampBridge: Bridge { let app = "lamp" }');
  });
  after(() => bite.close());

  it('says how to get the Command Line Tools', async () => {
    const { error } = (await cli(['install-helper'], { NO_TOOLS: '1' })).json;
    expect(error.fix).to.contain('xcode-select --install');
  });

  it('builds for macOS 13 with its Info.plist, signs elsewhere, and builds only once', async () => {
    const first = await cli(['install-helper']);
    expect(first.json.helpers[0]).to.include({ path: at('bin/bite-helper'), built: true });
    expect(first.stderr).not.to.contain('ask again');
    const [compile, sign] = log().split('\n');
    expect(compile).to.contain('-apple-macosx13.0').and.contain('__info_plist').and.not.contain('StandIns');
    expect(sign).to.contain('--sign - --options runtime --entitlements').and.not.contain(at('bin'));

    bite.configure('disabled_apps = ["mail"]');
    expect((await cli(['install-helper'])).json.helpers[0].built).to.equal(false);
  });

  it('replaces the file and never overwrites it, and says that macOS will ask again', async () => {
    const before = inodeOf('bite-helper');
    expect((await cli(['install-helper', '--force'])).stderr).to.contain('ask again');
    expect(inodeOf('bite-helper')).not.to.equal(before);
  });

  it('keeps the old helper where the new one does not start', async () => {
    const before = inodeOf('bite-helper');
    expect((await cli(['install-helper', '--force'], { BUILD_A_DUD: '1' })).json.error.code).to.equal(
      'helper_build_failed',
    );
    expect([readdirSync(at('bin')), inodeOf('bite-helper')]).to.eql([['bite-helper'], before]);
  });

  it("builds a plugin's Swift into a binary of its own, again when it changes, and leaves the shared one", async () => {
    const shared = inodeOf('bite-helper');
    await cli(['plugins', 'add', at('lamp/plugin.mjs')]);
    expect(log().trim().split('\n').at(-2)).to.contain('Lamp.swift').and.not.contain('CalendarBridge');
    const lamp = inodeOf('bite-helper-lamp');

    writeFileSync(at('lamp/swift/Lamp.swift'), 'DOES NOT COMPILE');
    expect((await cli(['install-helper'])).json.error.message).to.contain('Lamp.swift:1:1: error');
    expect([inodeOf('bite-helper'), inodeOf('bite-helper-lamp')]).to.eql([shared, lamp]);

    await cli(['plugins', 'remove', 'lamp']);
    expect(existsSync(at('bin/bite-helper-lamp'))).to.equal(false);
  });
});
