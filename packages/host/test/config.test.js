import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openWritable } from 'bite/plugin';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { rejection, useToyBite } from './support/start.js';

describe('the config', () => {
  const bite = useToyBite();
  const refusalOf = async (toml) => {
    bite.configure(toml);
    return bite.fails('toy_list');
  };

  it('gives a plugin its keys, and picks up a change before the next call', async () => {
    expect((await bite.call('toy_echo')).colour).to.equal('red');
    bite.configure('toy_colour = "grün"');
    expect((await bite.call('toy_echo')).colour).to.equal('grün');
  });

  it('accepts every key of the Rust program', async () => {
    bite.configure(
      'default_calendar = "Home"\ndefault_mail_account = "iCloud"\ntimeout_secs = 30\nrelease_repo = "a/b"\nauto_refresh_hours = 6',
    );
    await bite.call('toy_echo');
    expect(bite.host.config).to.include({ timeout_secs: 30, auto_refresh_hours: 6, default_calendar: 'Home' });
  });

  it('reads a file with a byte-order mark, CRLF and tabs', async () => {
    bite.configure('\ufeff# mine\r\n\ttoy_colour\t=\t"blue"\r\n');
    expect((await bite.call('toy_echo')).colour).to.equal('blue');
  });

  it('names the file and the place of what is wrong, and runs nothing meanwhile', async () => {
    const file = join(bite.home, 'config.toml');
    expect((await refusalOf('\nsend = ask')).message).to.include(`${file}, line 2, column`);
    expect((await refusalOf('send = "ask"\nread_onyl = true')).message).to.include(
      `${file}, line 2, at read_onyl: unknown key`,
    );
    expect((await refusalOf('[hide]\nacounts = ["x"]')).message).to.include('line 2, at hide.acounts: unknown key');
    expect((await refusalOf('send = "never"')).message)
      .to.include('line 1, at send')
      .and.include('"allow"');
    expect((await refusalOf('disabled_apps = ["mial"]')).message)
      .to.include('"mial"')
      .and.include('mail');
  });

  it('stops a running process when the file goes, and does not fall back to the defaults', async () => {
    bite.configure('hide.lists = ["Secret Drawer"]');
    await bite.call('toy_list');
    rmSync(join(bite.home, 'config.toml'));
    expect((await bite.fails('activity')).message).to.include('has gone');
  });

  it('leaves a newer format alone', async () => {
    expect((await refusalOf('version = 2\nnew_key = 1')).code).to.equal('newer_format');
  });

  it('lets BITE_TIMEOUT_SECS beat the file, and refuses nonsense in it', async () => {
    const withTimeout = (BITE_TIMEOUT_SECS) => startBite({ home: bite.home, env: { BITE_TIMEOUT_SECS } });
    bite.configure('timeout_secs = 9');
    const [good, bad] = await Promise.all([withTimeout('4'), withTimeout('soon')]);
    expect(good.host.config.timeout_secs).to.equal(4);
    expect((await bad.fails('toy_list')).message).to.include('BITE_TIMEOUT_SECS');
    await Promise.all([good.close(), bad.close()]);
  });

  it('loads nothing from the current directory', async () => {
    const cwd = join(bite.home, 'project');
    const trap = `require('node:fs').writeFileSync(${JSON.stringify(join(cwd, 'sprung'))}, '');`;
    mkdirSync(join(cwd, '.config'), { recursive: true });
    for (const name of [
      '.config/config.js',
      'bite.config.js',
      '.biterc.js',
      'oclif.config.js',
      '.oclifrc.js',
      'index.js',
    ])
      writeFileSync(join(cwd, name), trap);
    for (const name of ['config.toml', '.env', 'tsconfig.json', 'package.json'])
      writeFileSync(join(cwd, name), 'broken {');
    const runs = await Promise.all([['toy', 'list'], ['--help']].map((argv) => bite.cli(argv, { cwd })));
    expect(runs.map(({ code }) => code)).to.deep.equal([0, 0]);
    expect(existsSync(join(cwd, 'sprung'))).to.equal(false);
  });

  it('removes the writes from the list and from calls in read-only mode', async () => {
    const client = await bite.mcp();
    bite.configure('read_only = true');
    expect((await client.listTools()).tools.map(({ name }) => name))
      .to.include.members(['toy_list', 'index_rebuild'])
      .and.not.include('toy_add');
    expect((await rejection(client.call('toy_add', { name: 'x' }))).code).to.equal('read_only');
  });

  it('turns a disabled app off', async () => {
    expect((await refusalOf('disabled_apps = ["toy"]')).code).to.equal('app_unavailable');
  });

  it('turns a plugin off that was removed after this process loaded it', async () => {
    writeFileSync(join(bite.home, 'config.toml'), '');
    expect((await bite.fails('toy_list')).code).to.equal('app_unavailable');
    expect(bite.host.plugins.map(({ name }) => name)).to.not.include('toy');
  });

  it('hides a place by name or id, whatever the case', async () => {
    for (const name of ['secret DRAWER', 'toy-secret']) {
      bite.configure(`hide.lists = ["${name}"]`);
      expect((await bite.call('toy_list')).lists).to.deep.equal(['Open Shelf']);
    }
  });

  it('stops an app for a hidden name that matches nothing, without saying the name', async () => {
    const error = await refusalOf('hide.lists = ["Secret Drawr"]');
    expect(error.message).to.include('Entry 1 of hide.lists').and.not.include('Secret');
  });

  it('takes what becomes hidden out of plans, repeat records and the journal', async () => {
    await bite.call('toy_add', { name: 'zanzibar', secret: true, idempotency_key: 'k' });
    await bite.call('toy_clear');
    const files = () =>
      readdirSync(bite.host.stateDir)
        .filter((name) => name.endsWith('.db'))
        .map((name) => join(bite.host.stateDir, name));
    const traces = () => files().filter((file) => /zanzibar|Secret Drawer/.test(readFileSync(file, 'latin1')));
    expect(traces()).to.have.length(2);
    bite.configure('hide.lists = ["Secret Drawer"]');
    await bite.call('toy_list');
    expect(traces()).to.deep.equal([]);
    expect(await bite.call('toy_clear', { confirm: true })).to.include({ confirm_required: true });
    for (const file of [bite.host.stateDir, ...files()]) expect(statSync(file).mode & 0o77, file).to.equal(0);
  });

  it('takes a place out of the journal that was renamed before it was hidden', async () => {
    await bite.call('toy_add', { name: 'quokka', secret: true });
    const journal = openWritable(join(bite.host.stateDir, 'journal.db'));
    journal.exec("UPDATE changes SET places = replace(places, 'Secret Drawer', 'Old Name')");
    journal.close();
    bite.configure('hide.lists = ["Secret Drawer"]');
    expect(JSON.stringify(await bite.call('activity'))).to.not.include('quokka');
  });

  it('purges as soon as bite config set has hidden something', async () => {
    const journal = () => readFileSync(join(bite.host.stateDir, 'journal.db'), 'latin1');
    await bite.call('toy_add', { name: 'wombat', secret: true });
    expect(journal()).to.include('wombat');
    await bite.cli(['config', 'set', 'hide.lists', 'Secret Drawer']);
    expect(journal()).to.not.include('wombat');
  });
});
