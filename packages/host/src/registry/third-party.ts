import { existsSync, readFileSync } from 'node:fs';
import module from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Runtime } from '../api/host.ts';
import type { Plugin } from '../api/plugin.ts';
import { isKeyOf } from '../config/parse.ts';
import type { Product } from '../product.ts';
import { expandHome } from '../runtime.ts';
import { Registry } from './registry.ts';
import { importFile } from './import-file.ts';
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

/** Without `name`, whichever plugin is there. */
export async function importPlugin(
  name: string | undefined,
  location: string,
  runtime: Runtime,
  root: URL,
): Promise<Plugin> {
  shareApi(root);
  const { default: plugin } = (await importFile(pathToFileURL(entryOf(location, runtime, root)).href)) as {
    default?: Plugin;
  };
  if (!plugin?.name || (name && plugin.name !== name)) {
    throw new Error(`${location} has no default export that is a plugin${name ? ` called "${name}"` : ''}.`);
  }
  const key = Object.keys(plugin.settings?.shape ?? {}).find((candidate) => !isKeyOf(plugin.name, candidate));
  if (key) throw new Error(`Its config key "${key}" must begin with "${plugin.name}_".`);
  // One key that is required would make the whole config invalid, and so stop every app.
  if (plugin.settings?.safeParse({}).success === false) throw new Error('Each of its config keys needs a default.');
  return plugin;
}

/** Loads a plugin and checks that it fits beside the others, without adding it. It may replace a third party's. */
export async function tryPlugin(
  location: string,
  runtime: Runtime,
  product: Product,
  loaded: readonly Plugin[],
): Promise<Plugin> {
  const plugin = await importPlugin(undefined, location, runtime, product.root);
  new Registry(loaded.filter((other) => other.name !== plugin.name || product.plugins.includes(other))).add(plugin);
  return plugin;
}
