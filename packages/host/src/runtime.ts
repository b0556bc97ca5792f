import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { digest } from './api/digest.ts';
import { BiteError } from './api/errors.ts';
import type { Runtime } from './api/host.ts';

type Env = Runtime['env'];

const homeOf = (env: Env): string => env.HOME || homedir();

/** No shell expands `~` in a config file or an MCP client's entry. */
export const expandHome = (path: string, env: Env): string => path.replace(/^~(?=\/|$)/, () => homeOf(env));

function dataDirOf(env: Env): string {
  if (env.BITE_HOME) return resolve(expandHome(env.BITE_HOME, env));
  if (process.platform === 'darwin') return join(homeOf(env), 'Library/Application Support/bite');
  return join(env.XDG_DATA_HOME || join(homeOf(env), '.local/share'), 'bite');
}

function wantsSandbox({ BITE_SANDBOX: value = '' }: Env): boolean {
  if (/^(1|true|yes|on)$/i.test(value)) return true;
  if (/^(0|false|no|off|)$/i.test(value)) return false;
  // Guessing "no" would aim an experiment at real data.
  throw new BiteError('config_error', `BITE_SANDBOX is "${value}", which is neither 1 nor 0.`);
}

function libraryOf(path: string, env: Env): string {
  const folder = resolve(expandHome(path, env));
  if (existsSync(folder)) return realpathSync(folder);
  throw new BiteError('not_found', `The Library folder ${folder} does not exist.`, {
    fix: 'Name the folder that holds Mail, Messages or Group Containers.',
  });
}

/** Chooses between this Mac, a copied Library and the sandbox. */
export function resolveRuntime(given: Env): Runtime {
  const dataDir = dataDirOf(given);
  const env = { ...given, BITE_HOME: dataDir };
  if (wantsSandbox(given)) {
    if (given.BITE_LIBRARY) throw new BiteError('config_error', 'Choose the sandbox or a Library, not both.');
    const stateDir = join(dataDir, 'sandbox');
    return { mode: 'sandbox', dataDir, stateDir, libraryDir: join(stateDir, 'Library'), env };
  }
  if (given.BITE_LIBRARY) {
    const libraryDir = libraryOf(given.BITE_LIBRARY, given);
    const stateDir = join(dataDir, 'libraries', digest(libraryDir, 16));
    return { mode: 'library', dataDir, stateDir, libraryDir, env: { ...env, BITE_LIBRARY: libraryDir } };
  }
  // A helper named outright is how the Swift code runs on stand-ins off a Mac.
  const mode = process.platform === 'darwin' || given.BITE_HELPER_BIN ? 'mac' : 'unsupported';
  return { mode, dataDir, stateDir: join(dataDir, 'mac'), libraryDir: join(homeOf(given), 'Library'), env };
}
