import { BiteError } from '../api/errors.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Tool } from '../api/tool.ts';
import { hostConfig } from '../config/schema.ts';
import { pluginProblem } from './check-plugin.ts';

export interface Entry {
  plugin: Plugin;
  tool: Tool;
}

/** The CLI's own first words. */
const HOST_VERBS = ['mcp', 'help', 'autocomplete'];

export const verbsOf = ({ name, cli }: Pick<Tool, 'name' | 'cli'>): [string, ...string[]] => [
  cli?.verb ?? name.replace('_', ' ').replaceAll('_', '-'),
  ...(cli?.otherVerbs ?? []),
];

/** Every name that a plugin takes, and that no other may. */
function claimsOf(plugin: Plugin): string[] {
  const commands = (plugin.commands ?? []).map(({ cli }) => ({ name: cli.verb, cli }));
  return [
    `the name "${plugin.name}"`,
    ...plugin.tools.map((tool) => `the tool "${tool.name}"`),
    ...[...plugin.tools, ...commands].flatMap(verbsOf).map((verb) => `the verb "${verb}"`),
    ...(plugin.bridge?.methods ?? []).map((method) => `the method "${method.name}"`),
    ...(plugin.jobs ?? []).map((job) => `the job "${job.name}"`),
    ...(plugin.resources ?? []).map((resource) => `the resource "${resource.uri}"`),
    ...(plugin.prompts ?? []).map((prompt) => `the prompt "${prompt.name}"`),
  ];
}

/** All plugins' contributions, merged. A plugin gets in whole or not at all. */
export class Registry {
  readonly plugins: Plugin[] = [];
  readonly tools = new Map<string, Entry>();

  /** Takes plugins that are known to be sound and to fit together. */
  constructor(checked: readonly Plugin[] = []) {
    for (const plugin of checked) this.#enter(plugin);
  }

  add(plugin: Plugin): void {
    const problem = pluginProblem(plugin) ?? this.#clash(plugin);
    if (problem) throw new BiteError('plugin_error', `The plugin "${plugin?.name ?? '?'}" cannot load: ${problem}.`);
    this.#enter(plugin);
  }

  remove(plugin: Plugin): void {
    this.plugins.splice(this.plugins.indexOf(plugin), 1);
    for (const tool of plugin.tools) this.tools.delete(tool.name);
  }

  #enter(plugin: Plugin): void {
    this.plugins.push(plugin);
    for (const tool of plugin.tools) this.tools.set(tool.name, { plugin, tool });
  }

  #clash(plugin: Plugin): string | undefined {
    const owners = new Map<string, string>(HOST_VERBS.map((verb) => [`the verb "${verb}"`, 'the host']));
    for (const other of this.plugins)
      for (const claim of claimsOf(other)) owners.set(claim, `the plugin "${other.name}"`);
    const claims = claimsOf(plugin);
    const taken = claims.find((claim, at) => owners.has(claim) || claims.indexOf(claim) < at);
    if (taken) return `${taken} is already taken by ${owners.get(taken) ?? 'this plugin'}`;
    // Two plugins may share a key by declaring the very same schema.
    const declared = [hostConfig, ...this.plugins.flatMap((other) => other.settings ?? [])];
    const [key] =
      Object.entries(plugin.settings?.shape ?? {}).find(([name, schema]) =>
        declared.some(({ shape }) => name in shape && Reflect.get(shape, name) !== schema),
      ) ?? [];
    return key && `the config key "${key}" is already taken`;
  }
}

/** Throws unless the plugins are sound and fit together. */
export function checkPlugins(plugins: readonly Plugin[]): void {
  const registry = new Registry();
  for (const plugin of plugins) registry.add(plugin);
}
