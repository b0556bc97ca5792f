import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { CLIENT_KEYS } from '../src/clients/catalog.ts';
import { lastingNode } from '../src/clients/launch.ts';
import { jsonc } from '../src/files/jsonc.ts';
import { toml } from '../src/files/toml.ts';
import { startAtHome } from './support.js';

const script = fileURLToPath(new URL('../../../bin/bite.js', import.meta.url));
const desktop = process.platform === 'darwin' ? 'Library/Application Support' : '.config';
const everyClient = CLIENT_KEYS.flatMap((key) => ['--client', key]);
const stepsOf = (result, name) => result.json.steps.filter((step) => step.name === name);

describe('setting up MCP clients', () => {
  let bite;
  beforeEach(async () => {
    bite = await startAtHome();
  });
  afterEach(() => bite.close());
  const parsed = (name) => JSON.parse(JSON.stringify((name.endsWith('.toml') ? toml : jsonc).parse(bite.read(name))));

  it('writes the entry that each of the ten expects, which starts with no PATH, and a second run changes nothing', async () => {
    expect((await bite.cli(['setup', ...everyClient])).code).to.equal(0);
    const { command } = parsed('.cursor/mcp.json').mcpServers.bite;
    const args = [script, 'mcp', '--library', realpathSync(bite.path('.'))];
    const env = { BITE_HOME: bite.home };
    const entry = { command, args, env };
    const expected = {
      '.claude.json': { mcpServers: { bite: { type: 'stdio', ...entry } } },
      [`${desktop}/Claude/claude_desktop_config.json`]: { mcpServers: { bite: entry } },
      '.codex/config.toml': { mcp_servers: { bite: entry } },
      '.cursor/mcp.json': { mcpServers: { bite: entry } },
      [`${desktop}/Code/User/mcp.json`]: { servers: { bite: { type: 'stdio', ...entry } } },
      '.gemini/settings.json': { mcpServers: { bite: entry } },
      '.codeium/windsurf/mcp_config.json': { mcpServers: { bite: entry } },
      '.config/zed/settings.json': { context_servers: { bite: entry } },
      '.config/opencode/opencode.json': {
        mcp: { bite: { type: 'local', enabled: true, command: [command, ...args], environment: env } },
      },
      '.zcode/cli/config.json': { mcp: { servers: { bite: entry } } },
    };
    expect((await bite.cli(['setup', ...everyClient])).code).to.equal(0);
    for (const [name, content] of Object.entries(expected)) {
      expect(parsed(name), name).to.eql(content);
      expect(existsSync(bite.path(`${name}.bite-bak`)), name).to.equal(false);
    }
    const input = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
    expect(JSON.parse(execFileSync(command, args, { env, input })))
      .to.include({ id: 1 })
      .and.have.property('result');
  });

  it('changes nothing on a dry run, nor when nobody can be asked', async () => {
    bite.write('.cursor/mcp.json', '{}');
    const dry = await bite.cli(['setup', '--yes', '--dry-run']);
    expect(stepsOf(dry, 'Cursor')[0].detail).to.contain('Would have').and.contain(script);
    const unasked = await bite.cli(['setup']);
    expect(stepsOf(unasked, 'Cursor')[0].detail).to.equal('Left out.');
    expect(stepsOf(unasked, 'Zed')).to.eql([]);
    expect(readdirSync(bite.path('.cursor'))).to.eql(['mcp.json']);
    expect(bite.read('.cursor/mcp.json')).to.equal('{}');
  });

  it('sets up the clients that it finds, wherever they keep their file, past one that does not parse', async () => {
    bite.write('.cursor/mcp.json', '{ oops');
    bite.write('elsewhere/config.toml', '');
    bite.write('.config/opencode/opencode.jsonc', '// mine\n{}');
    bite.write('.config/devin/mcp_config.json', '{}');
    bite.write('.zcode/other', '');
    bite.write('.agents/mcp.json', '{}');
    const result = await bite.cli(['setup', '--all-clients'], { env: { CODEX_HOME: bite.path('elsewhere') } });
    expect(result.code).to.equal(2);
    expect(stepsOf(result, 'Cursor')[0].detail).to.contain('left as it is').and.contain('line 1');
    expect(stepsOf(result, 'ZCode')[0].detail).to.contain('.agents/mcp.json');
    expect(bite.read('.cursor/mcp.json')).to.equal('{ oops');
    for (const name of ['elsewhere/config.toml', '.config/opencode/opencode.jsonc', '.config/devin/mcp_config.json']) {
      expect(bite.read(name), name).to.contain(script);
    }
    expect(existsSync(bite.path('.gemini'))).to.equal(false);
  });

  it('keeps the limits and the variables that a person put in an entry', async () => {
    const mine = {
      command: '/old/bite',
      args: ['--sandbox', 'mcp', '--read-only', '--tools', 'core'],
      env: { A: '1' },
      trust: false,
    };
    bite.write('.gemini/settings.json', JSON.stringify({ mcpServers: { bite: mine } }));
    const nested = { command: { path: 'bite', args: ['mcp', '--read-only'], env: { A: '1' } } };
    bite.write('.config/zed/settings.json', JSON.stringify({ context_servers: { bite: nested } }));
    await bite.cli(['setup', '--client', 'gemini', '--client', 'zed']);
    const gemini = parsed('.gemini/settings.json').mcpServers.bite;
    expect(gemini).to.deep.include({ env: { A: '1', BITE_HOME: bite.home }, trust: false });
    expect(gemini.args.slice(4)).to.eql(['--read-only', '--tools', 'core']);
    const zed = parsed('.config/zed/settings.json').context_servers.bite;
    expect([zed.command, zed.args.slice(4), zed.env.A]).to.eql([gemini.command, ['--read-only'], '1']);
  });

  it('mends an entry whose program is gone, and leaves it on the sandbox', async () => {
    const stale = { command: '/gone/node', args: ['/gone/bin/bite.js', 'mcp', '--sandbox'] };
    bite.write('.cursor/mcp.json', JSON.stringify({ mcpServers: { bite: stale } }));
    const cursorIn = ({ json }) => json.checks.find(({ name }) => name === 'Cursor');
    expect(cursorIn(await bite.cli(['doctor']))).to.include({ state: 'problem', fix: 'Run: bite doctor --fix' });
    expect(cursorIn(await bite.cli(['doctor', '--fix'])).state).to.equal('ok');
    expect(parsed('.cursor/mcp.json').mcpServers.bite.args).to.eql([script, 'mcp', '--sandbox']);
  });

  it('names Node by a path that an upgrade keeps', () => {
    function install(real, link) {
      mkdirSync(dirname(bite.path(`${real}/bin/node`)), { recursive: true });
      writeFileSync(bite.path(`${real}/bin/node`), '');
      mkdirSync(dirname(bite.path(link)), { recursive: true });
      symlinkSync(bite.path(real), bite.path(link));
      return bite.path(`${real}/bin/node`);
    }
    const brewed = install('brew/Cellar/node@22/22.1.0_1', 'brew/opt/node@22');
    expect(lastingNode(brewed, dirname(process.execPath))).to.equal(bite.path('brew/opt/node@22/bin/node'));
    const onPath = install('versions/22.1.0', 'current');
    expect(lastingNode(onPath, `.:${bite.path('current/bin')}`)).to.equal(bite.path('current/bin/node'));
    const perShell = install('fnm/node-versions/v22.1.0/installation', 'fnm_multishells/1_2');
    expect(lastingNode(perShell, bite.path('fnm_multishells/1_2/bin'))).to.equal(perShell);
  });

  it('off a Mac, wants to be told what the clients should use', async function () {
    if (process.platform === 'darwin') this.skip();
    const { code, json } = await bite.cli(['setup', '--yes', '--json'], { env: { BITE_LIBRARY: undefined } });
    expect([code, json.error.code]).to.eql([1, 'unsupported_platform']);
  });

  it('uninstalls after a preview, down to the bytes that were there, and spares what is not its own', async () => {
    const before = '{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"other": {},\r\n\t},\r\n}';
    bite.write('.cursor/mcp.json', before);
    bite.write('.gemini/settings.json', '{ oops');
    bite.configure('send = "off"');
    for (const name of ['bin/bite-helper', 'bin/mine', 'sandbox/mine', 'notes.txt']) {
      mkdirSync(dirname(join(bite.home, name)), { recursive: true });
      writeFileSync(join(bite.home, name), '');
    }
    await bite.cli(['setup', '--client', 'cursor']);

    const preview = (await bite.cli(['uninstall'])).json;
    expect(preview).to.deep.include({ confirm_required: true, would_remove_entries: [bite.path('.cursor/mcp.json')] });
    expect(preview.would_delete.filter((path) => !existsSync(path))).to.eql([]);
    expect(bite.read('.cursor/mcp.json')).to.contain(script);

    const { code, json } = await bite.cli(['uninstall', '--yes']);
    expect([code, json.deleted, json.left.length]).to.eql([2, preview.would_delete, 1]);
    expect(json.revoke.join()).to.contain('Automation').and.contain('Full Disk Access');
    expect(bite.read('.cursor/mcp.json')).to.equal(before);
    expect(readdirSync(bite.path('.cursor'))).to.eql(['mcp.json']);
    expect(readdirSync(bite.home, { recursive: true })).to.have.members([
      'bin',
      'bin/mine',
      'sandbox',
      'sandbox/mine',
      'notes.txt',
    ]);
  });
});
