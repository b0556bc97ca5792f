// apple-mail-mcp, installed and run as its users do. It is GPL: bite only runs it.
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { ACCOUNTS } from '@bite/sandbox/mail';
import { Client, runProgram } from './client.js';
import { readAll } from './library.js';
import { sizeOnDisk } from './resources.js';

const PACKAGE = 'apple-mail-mcp';
const SYNC_PATIENCE_MS = 600_000;

async function install(venv) {
  await runProgram({ file: 'python3' }, ['-m', 'venv', venv]);
  await runProgram({ file: join(venv, 'bin', 'pip') }, ['install', '--quiet', '--upgrade', PACKAGE]);
}

/** Stands in for Mail: it gives the account list, and fails any other script so that no fallback is timed. */
function writeOsascript(directory) {
  const accounts = JSON.stringify(Object.values(ACCOUNTS).map(({ name, id }) => ({ name, id })));
  const script = `#!/bin/sh\ncase "$4" in\n*'MailCore.listAccounts()'*) echo '${accounts}' ;;\n*) echo 'There is no Mail here.' >&2; exit 1 ;;\nesac\n`;
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'osascript'), script, { mode: 0o755 });
}

/** `venv` keeps the environment for the next run. */
export async function preparePeer({ library, scratch, venv = join(scratch, 'venv') }) {
  await install(venv);
  const home = join(scratch, 'peer');
  const indexDir = join(home, '.apple-mail-mcp');
  writeOsascript(join(home, 'bin'));
  symlinkSync(library, join(home, 'Library'));
  const program = {
    file: join(venv, 'bin', PACKAGE),
    cwd: home,
    env: {
      HOME: home,
      TZ: 'UTC',
      PATH: [join(home, 'bin'), process.env.PATH].join(delimiter),
      // It leaves Drafts out by default, and bite does not.
      APPLE_MAIL_INDEX_EXCLUDE_MAILBOXES: '',
      // Its framework would otherwise ask PyPI for updates at each start, which is not the peer's own time.
      FASTMCP_CHECK_FOR_UPDATES: 'off',
      FASTMCP_SHOW_SERVER_BANNER: 'false',
      FASTMCP_TRANSPORT: 'stdio',
    },
  };
  const packages = JSON.parse(await runProgram({ file: join(venv, 'bin', 'pip') }, ['list', '--format', 'json']));
  const versionOf = (wanted) => `${wanted} ${packages.find(({ name }) => name === wanted)?.version ?? 'absent'}`;
  const python = (await runProgram({ file: join(venv, 'bin', 'python') }, ['--version'])).trim();

  return {
    versions: `${versionOf(PACKAGE)} with ${versionOf('fastmcp')} and ${versionOf('selectolax')} on ${python}`,
    async build() {
      rmSync(indexDir, { recursive: true, force: true });
      await runProgram(program, ['index']);
    },
    warmUp: () => readAll(indexDir),
    indexSize: () => sizeOnDisk(indexDir),
    connect: () => Client.connect(program, ['serve']),
    /** At each start it compares its index with the disk, and would be slower meanwhile. */
    async settle(client) {
      const until = Date.now() + SYNC_PATIENCE_MS;
      while (!/Index up to date|Background sync/.test(client.log)) {
        if (Date.now() > until) throw new Error(`${PACKAGE} did not finish starting: ${client.log}`);
        await pause(50);
      }
    },
  };
}
