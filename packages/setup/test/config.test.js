import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { setKey } from '../src/config-keys.ts';
import { startAtHome } from './support.js';

describe('bite config', () => {
  let bite;
  before(async () => {
    bite = await startAtHome();
  });
  after(() => bite.close());
  const config = (...argv) => bite.cli(['config', ...argv]);
  /** `bite config set` without a process of its own. */
  function set(key, value) {
    const { configFile } = bite.host;
    configFile.refresh();
    return setKey(bite.host, { checkConfig: (toml) => configFile.check(toml), applyConfig() {} }, key, value);
  }
  const text = () => readFileSync(join(bite.home, 'config.toml'), 'utf8');

  it('prints its path, every setting, and one by either spelling', async () => {
    bite.configure('timeout_secs = 20\n[hide]\nlists = ["A"]');
    const [path, all, one, list, unknown] = await Promise.all(
      [['path'], ['show', '--json'], ['get', 'timeout-secs'], ['get', 'hide.lists'], ['get', 'sned']].map((argv) =>
        config(...argv),
      ),
    );
    expect(path.stdout).to.equal(`${join(bite.home, 'config.toml')}\n`);
    expect(all.json).to.include({ timeout_secs: 20, send: 'ask' });
    expect([one.stdout, list.stdout]).to.eql(['20\n', '["A"]\n']);
    expect(unknown.stderr).to.contain('No setting is called "sned"').and.contain('send');
  });

  it('sets each value in the type of its key, in the file as it was saved', async () => {
    bite.configure('\uFEFF# Café\r\ntimeout_secs\t= 20 # slow\r\n\r\n[hide]\r\n');
    expect((await config('set', 'timeout-secs', '45')).stdout).to.equal('saved\n');
    await set('release_repo', '2030');
    await set('hide.lists', 'Été, 2030');
    await set('hide.chats', '["Ann, Bo"]');
    expect(text()).to.equal(
      '\uFEFF# Café\r\ntimeout_secs\t= 45 # slow\r\nrelease_repo = "2030"\r\n\r\n[hide]\r\nlists = ["Été", "2030"]\r\nchats = ["Ann, Bo"]\r\n',
    );
  });

  it('saves nothing that would make the file invalid', async () => {
    bite.configure('');
    const refusals = [
      ['send', 'maybe', '"ask"'],
      ['disabled_apps', 'mial', 'no app is called "mial"'],
      ['colour', 'red', 'unknown key'],
      ['timeout_secs', '1\nsend = "allow"', 'expected number'],
      ['hide.lists', '["A"', 'expected array'],
    ];
    for (const [key, value, why] of refusals) expect(await set(key, value).catch(String)).to.contain(why);
    expect(text()).to.equal('');
  });

  it('mends a file that is invalid', async () => {
    bite.configure('send = "maybe"\nno-such = 1\n');
    await config('unset', 'no-such');
    await config('set', 'send', 'off');
    expect(text()).to.equal('send = "off"\n');
  });
});
