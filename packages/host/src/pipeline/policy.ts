import { BiteError } from '../api/errors.ts';
import type { Runtime } from '../api/host.ts';
import type { Plugin } from '../api/plugin.ts';
import type { ConfigFile } from '../config/file.ts';
import type { Product } from '../product.ts';
import type { Entry } from '../registry/registry.ts';

/** What one server was started with, on top of the config. */
export interface Limits {
  readOnly?: boolean;
  /** Plugins' names, or `core`. */
  tools?: readonly string[];
}

export interface Policy {
  mode: Runtime['mode'];
  limits: Limits;
  configFile: ConfigFile;
  product: Product;
}

export const unsupportedPlatform = (): BiteError =>
  new BiteError(
    'unsupported_platform',
    'This is not a Mac, so there are no Apple apps to reach. Use --sandbox or --library.',
    {
      fix: 'Use --sandbox (BITE_SANDBOX=1) for a made-up Mac, or --library DIR (BITE_LIBRARY) for a copy of a Library folder.',
    },
  );

/** Why Apple's data cannot be changed, if it cannot. */
export function readOnlyRefusal({ mode, limits, configFile }: Policy): BiteError | undefined {
  if (mode === 'library') return new BiteError('read_only', 'A copied Library is only ever read.');
  if (!limits.readOnly && !configFile.ifValid?.read_only) return undefined;
  return new BiteError('read_only', 'bite is in read-only mode.', {
    fix: limits.readOnly ? 'Start bite mcp without --read-only.' : 'Run: bite config set read_only false',
  });
}

/** False for one that is disabled, and for a third party's that was removed after this process loaded it. */
export function isOn({ configFile: { ifValid: config }, product }: Policy, plugin: Plugin): boolean {
  if (!config) return true;
  const isAdded = product.plugins.includes(plugin) || Object.hasOwn(config.plugins, plugin.name);
  return isAdded && !config.disabled_apps.includes(plugin.name);
}

/** Why a tool is neither listed nor callable, if so. */
export function refusalOf(policy: Policy, { plugin, tool }: Entry): BiteError | undefined {
  if (!isOn(policy, plugin)) {
    return new BiteError('app_unavailable', `${plugin.name} is turned off.`, {
      fix: 'Take it out of disabled_apps in the config or, if it was removed, add it again.',
    });
  }
  return tool.effect !== 'read' && tool.changes === 'apple' ? readOnlyRefusal(policy) : undefined;
}

/** `--tools` narrows what the client gets. A tool that it gets may still call the others. */
export const isChosen = ({ tools }: Limits, { plugin, tool }: Entry): boolean =>
  !tools || tools.includes(plugin.name) || (tool.core === true && tools.includes('core'));
