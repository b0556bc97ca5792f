// Builds the package for `npm ci`, `npm pack` and an install from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const { env } = process;
const node = (...args) => execFileSync(process.execPath, args, { stdio: ['ignore', process.stderr, 'inherit'] });

// For a global install from git, npm runs a nested install in its temporary clone. That inherits
// --global, so it installs no build tools there...
if (!existsSync('node_modules/esbuild')) {
  const local = ['--global=false', '--location=project', '--prefix=.', '--install-links=false'];
  node(env.npm_execpath, 'ci', ...local, '--include=dev', '--ignore-scripts');
}

node('scripts/build.js');
node('scripts/declarations.js');

// ...and it swaps the destination for a link to the clone, which npm is about to delete. A non-empty
// bundleDependencies keeps npm from unpacking dependencies there in the meantime.
if (env.npm_config_global === 'true' && !env._PACOTE_NO_PREPARE_ && basename(process.cwd()).startsWith('git-clone')) {
  const destination = join(env.npm_config_global_prefix, 'lib/node_modules', env.npm_package_name);
  const isLink = lstatSync(destination, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && realpathSync(destination) === realpathSync('.')) {
    unlinkSync(destination);
    mkdirSync(destination);
  }
}
