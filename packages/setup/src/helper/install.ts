import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BiteError, type Check, type Host, type Plugin, type Runtime, z } from '@bite/host';
import { hasOwnHelper, pluginRecipe, type Recipe, sharedRecipe } from './recipe.ts';
import { prepareBuild } from './steps.ts';
import { run, swiftVersion } from './toolchain.ts';

export { swiftVersion };

const GREETING_MS = 15_000;
const LINES_OF_LOG = 30;

export interface InstallOptions {
  force?: boolean;
  say(line: string): void;
}

export interface Installed {
  path: string;
  version: string;
  /** False if it was up to date. */
  built: boolean;
}

const greeting = z.object({ params: z.object({ version: z.string() }) });

export const helperPath = ({ dataDir }: Runtime, name: string): string => join(dataDir, 'bin', name);

/** With no input, a helper greets and ends. */
const greet = async (path: string, env: Runtime['env']): Promise<string> =>
  greeting.parse(JSON.parse(await run([path], env, GREETING_MS))).params.version;

const isCurrent = async (host: Runtime, { name, version }: Recipe): Promise<boolean> =>
  (await greet(helperPath(host, name), host.env).catch(() => undefined)) === version;

function buildFailure({ name }: Recipe, cause: unknown): BiteError {
  const output = (cause as { stderr?: string }).stderr?.trim() || BiteError.from(cause).message;
  const log = output.split('\n').slice(0, LINES_OF_LOG).join('\n');
  return new BiteError('helper_build_failed', `${name} did not build, and what was installed is unchanged.\n${log}`, {
    fix: "If the errors are about Apple's own files, reinstall the tools: `sudo rm -r /Library/Developer/CommandLineTools; xcode-select --install`",
    cause,
  });
}

async function build(host: Runtime, recipe: Recipe): Promise<void> {
  const path = helperPath(host, recipe.name);
  const staged = helperPath(host, `.${recipe.name}.${process.pid}`);
  const folder = mkdtempSync(join(tmpdir(), 'bite-build-'));
  try {
    for (const step of prepareBuild(recipe, folder)) await run(step, host.env);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    copyFileSync(join(folder, recipe.name), staged);
    await greet(staged, host.env);
    // Never in place: macOS remembers a signature by inode, and kills a program whose file has changed under it.
    renameSync(staged, path);
  } catch (cause) {
    throw buildFailure(recipe, cause);
  } finally {
    for (const leftover of [folder, staged]) rmSync(leftover, { recursive: true, force: true });
  }
}

async function install(host: Runtime, recipe: Recipe, options: InstallOptions): Promise<Installed> {
  const { name, version } = recipe;
  const path = helperPath(host, name);
  if (!options.force && (await isCurrent(host, recipe))) return { path, version, built: false };
  await swiftVersion(host.env);
  const replaces = existsSync(path);
  options.say(`Building ${name}. This takes up to a minute.`);
  await build(host, recipe);
  if (replaces) options.say(`${name} is a new program to macOS, which will ask again for its permissions.`);
  return { path, version, built: true };
}

export const installPluginHelper = async (host: Runtime, plugin: Plugin, options: InstallOptions): Promise<Installed> =>
  install(host, pluginRecipe(plugin), options);

/** Builds the shared helper, then those of plugins. One plugin's failure is thrown once the others are built. */
export async function installHelpers(host: Host, options: InstallOptions): Promise<Installed[]> {
  const installed = [await install(host, sharedRecipe(), options)];
  const failures: unknown[] = [];
  for (const plugin of host.plugins.filter(hasOwnHelper)) {
    await installPluginHelper(host, plugin, options).then(
      (helper) => installed.push(helper),
      (failure: unknown) => failures.push(failure),
    );
  }
  if (failures.length > 0) throw failures[0];
  return installed;
}

/** Whether each installed helper starts and was built from today's sources. */
export function checkHelpers(host: Host): Promise<Check[]> {
  const check = async (recipe: Recipe): Promise<Check> => {
    const { name, version } = recipe;
    if (await isCurrent(host, recipe)) return { name, state: 'ok', detail: `Version ${version} is up to date.` };
    const detail = existsSync(helperPath(host, name)) ? 'Out of date, or it does not start.' : 'Not installed.';
    return { name, state: 'problem', detail, fix: 'Run: bite install-helper' };
  };
  return Promise.all([sharedRecipe(), ...host.plugins.filter(hasOwnHelper).map(pluginRecipe)].map(check));
}
