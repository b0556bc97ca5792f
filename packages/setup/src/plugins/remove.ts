import { rmSync } from 'node:fs';
import { BiteError, type Fields, type Host, type Terminal } from '@bite/host';
import { openConfig } from '../config-keys.ts';
import type { SettingsFile } from '../files/settings-file.ts';
import { helperPath } from '../helper/install.ts';
import { helperNameOf } from '../helper/recipe.ts';
import { locationsIn } from './list.ts';

/** The keys that a plugin which does not load must own: they bear its name, and nobody else knows them. */
function keysOfBroken(name: string, config: SettingsFile, host: Host): string[] {
  const bears = (owner: string, key: string): boolean => key === owner || key.startsWith(`${owner}_`);
  const others = host.brokenPlugins.filter((broken) => broken.name !== name);
  try {
    return Object.keys(config.get([]) as Fields).filter(
      (key) => bears(name, key) && !(key in host.config) && !others.some((other) => bears(other.name, key)),
    );
  } catch {
    // With an invalid config there is no telling whose they are.
    return [];
  }
}

export async function removePlugin(name: string, host: Host, terminal: Terminal): Promise<Fields> {
  const config = openConfig(host);
  const locations = locationsIn(config);
  const location = locations.get(name);
  if (location === undefined) {
    const known = [...locations.keys()].join(', ') || 'none';
    throw new BiteError('not_found', `No plugin called "${name}" was added. Added plugins: ${known}.`);
  }

  // Whatever still names it would make the config invalid.
  const keys = host.brokenPlugins.some((broken) => broken.name === name)
    ? keysOfBroken(name, config, host)
    : Object.keys((await terminal.tryPlugin(location)).settings?.shape ?? {});
  const settings = keys.map((key) => [key, config.get([key])] as const).filter(([, value]) => value !== undefined);
  for (const [key] of settings) config.remove([key]);
  const disabled = config.get(['disabled_apps']);
  if (Array.isArray(disabled))
    config.set(
      ['disabled_apps'],
      (disabled as string[]).filter((app) => app !== name),
    );
  config.remove(['plugins', name]);
  config.save({ backup: false });

  if (/^\w+$/.test(name)) rmSync(helperPath(host, helperNameOf(name)), { force: true });
  return { removed: name, ...(settings.length > 0 && { removed_settings: Object.fromEntries(settings) }) };
}
