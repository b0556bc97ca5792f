import { existsSync, readFileSync } from 'node:fs';
import module from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Runtime } from '../api/host.ts';
import type { Plugin } from '../api/plugin.ts';
import { isKeyOf } from '../config/parse.ts';
import { expandHome } from '../runtime.ts';
import { shareApi } from './share-api.ts';

/** A path counts from the data folder, and a package is found there or beside bite: never in the current directory. */
function entryOf(location: string, runtime: Runtime, root: URL): string {
  const require = module.createRequire(root);
  if (!/^[./~]/.test(location)) return require.resolve(location, { paths: [runtime.dataDir, fileURLToPath(root)] });
  const path = resolve(runtime.dataDir, expandHome(location, runtime.env));
  const manifestPath = join(path, 'package.json');
  if (!existsSync(manifestPath)) return require.resolve(path);
  const { name, exports } = JSON.parse(readFileSync(manifestPath, 'utf8')) as { name: string; exports?: unknown };
  return exports ? module.createRequire(manifestPath).resolve(name) : require.resolve(path);
}

export async function importPlugin(name: string, location: string, runtime: Runtime, root: URL): Promise<Plugin> {
  shareApi(root);
  const { default: plugin } = (await import(pathToFileURL(entryOf(location, runtime, root)).href)) as {
    default?: Plugin;
  };
  if (plugin?.name !== name) throw new Error(`${location} has no default export that is a plugin called "${name}".`);
  const key = Object.keys(plugin.settings?.shape ?? {}).find((candidate) => !isKeyOf(name, candidate));
  if (key) throw new Error(`Its config key "${key}" must begin with "${name}_".`);
  return plugin;
}
