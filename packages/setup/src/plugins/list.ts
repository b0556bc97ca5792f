import type { Fields, Host } from '@bite/host';
import { openConfig } from '../config-keys.ts';
import { isTable } from '../files/format.ts';
import type { SettingsFile } from '../files/settings-file.ts';

/** Each plugin's location by its name, read from the file, since the config as a whole may be invalid. */
export function locationsIn(config: SettingsFile): Map<string, string> {
  const table = config.get(['plugins']);
  return new Map(Object.entries(isTable(table) ? table : {}).map(([name, location]) => [name, String(location)]));
}

export function listPlugins(host: Host): Fields {
  const plugins = [...locationsIn(openConfig(host))].map(([name, location]) => {
    const problem = host.brokenPlugins.find((broken) => broken.name === name)?.message;
    if (problem) return { name, state: 'broken', location, problem };
    const tools = host.plugins.find((plugin) => plugin.name === name)?.tools.map((tool) => tool.name);
    return { name, state: tools ? 'on' : 'off', location, tools };
  });
  return { plugins };
}
