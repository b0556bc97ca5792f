import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BiteError, digest, type Plugin } from '@bite/host';

export const HELPER = 'bite-helper';

/** Counted from dist/, where this file ends up. */
const SWIFT = fileURLToPath(new URL('../swift', import.meta.url));
const SOURCES = join(SWIFT, 'Sources');
export const SIGNING = join(SOURCES, 'Signing');
/** Apple's frameworks, as far as Linux needs them. Only a checkout has them. */
export const STAND_INS = join(SWIFT, 'StandIns');

/** What one binary is made of. */
export interface Recipe {
  name: string;
  files: readonly string[];
  /** The Swift types that it serves. */
  bridges: readonly string[];
  /** A hash of all that goes in, and of nothing else: macOS ties grants to the binary, so it must seldom change. */
  version: string;
}

export function filesIn(folder: string, ending: string = '.swift'): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names
    .filter((name) => name.endsWith(ending) && !basename(name).startsWith('.'))
    .sort()
    .map((name) => join(folder, name));
}

function recipe(name: string, files: readonly string[], bridges: readonly string[]): Recipe {
  const standIns = process.platform === 'darwin' ? [] : filesIn(STAND_INS);
  const texts = [...files, ...filesIn(SIGNING, '.plist'), ...standIns].map((file) => readFileSync(file, 'utf8'));
  return { name, files, bridges, version: digest([bridges, texts], 12) };
}

/** It serves every built-in app, turned on or not, so that no setting changes it. */
export const sharedRecipe = (): Recipe =>
  recipe(
    HELPER,
    filesIn(SOURCES),
    readdirSync(SOURCES)
      .filter((folder) => folder.endsWith('Bridge'))
      .sort(),
  );

export const hasOwnHelper = (plugin: Plugin): boolean => plugin.bridge?.sources !== undefined;

export const helperNameOf = (plugin: string): string => `${HELPER}-${plugin}`;

/** The core and the plugin's own files. */
export function pluginRecipe({ name, bridge }: Plugin): Recipe {
  const own = bridge?.sources ? filesIn(fileURLToPath(bridge.sources)) : [];
  if (own.length === 0 || !bridge?.module) {
    throw new BiteError('plugin_error', `The plugin ${name} needs Swift files in bridge.sources, and a bridge.module.`);
  }
  return recipe(helperNameOf(name), [...filesIn(join(SOURCES, 'Core')), ...own], [bridge.module]);
}
