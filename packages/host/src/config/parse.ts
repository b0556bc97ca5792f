import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import { BiteError } from '../api/errors.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Fields } from '../api/tool.ts';
import { CONFIG_VERSION, type HostConfig, hostConfig } from './schema.ts';

export type Config = HostConfig & Fields;

export const configError = (place: string, problem: string): BiteError =>
  new BiteError('config_error', `${place}: ${problem}`, {
    fix: 'Correct the file. docs/configuration.md lists the keys.',
  });

export function parseToml(text: string, file: string): Fields {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may name what is hidden.
    const [problem = ''] = error.message.split('\n');
    throw configError(`${file}, line ${error.line}, column ${error.column}`, problem);
  }
}

/** A third party's keys are its name, or begin with it. */
export const isKeyOf = (plugin: string, key: string): boolean => key === plugin || key.startsWith(`${plugin}_`);

function placeOf(path: readonly PropertyKey[], text: string, file: string): string {
  const key = path.findLast((part) => typeof part === 'string') ?? '';
  const line = text.split('\n').findIndex((candidate) =>
    candidate
      .split(/[=#]/, 1)[0]
      ?.split(/[^\w-]+/)
      .includes(key),
  );
  return `${file}${line < 0 ? '' : `, line ${line + 1}`}, at ${z.core.toDotPath(path)}`;
}

/** Checks a config file's text against the host's keys and every plugin's. */
export function parseConfig(text: string, file: string, plugins: readonly Plugin[]): Config {
  const values = parseToml(text, file);
  const fail = (path: readonly PropertyKey[], problem: string): never => {
    throw configError(placeOf(path, text, file), problem);
  };
  if (typeof values.version === 'number' && values.version > CONFIG_VERSION) {
    throw new BiteError('newer_format', `${file} is for a newer bite.`, {
      fix: 'Upgrade bite, or restart this program.',
    });
  }

  const schemas = [hostConfig, ...plugins.flatMap((plugin) => plugin.settings ?? [])];
  const parts = schemas.map((schema) => {
    const own = Object.fromEntries(Object.entries(values).filter(([key]) => Object.hasOwn(schema.shape, key)));
    // Each schema runs once, so compiling it would only slow the start.
    const { data, error } = schema.safeParse(own, { jitless: true });
    const issue = error?.issues[0];
    if (issue?.code === 'unrecognized_keys') fail([...issue.path, ...issue.keys.slice(0, 1)], 'unknown key');
    return issue ? fail(issue.path, issue.message) : data;
  });
  const config = Object.assign({}, ...parts) as Config;

  const loaded = plugins.map((plugin) => plugin.name);
  const notLoaded = Object.keys(config.plugins).filter((name) => !loaded.includes(name));
  const known = new Set(schemas.flatMap((schema) => Object.keys(schema.shape)));
  const stray = Object.keys(values).find((key) => !known.has(key) && !notLoaded.some((name) => isKeyOf(name, key)));
  if (stray !== undefined) fail([stray], `unknown key. The keys are ${[...known].sort().join(', ')}.`);

  const strayApp = config.disabled_apps.find((app) => !loaded.includes(app) && !notLoaded.includes(app));
  if (strayApp !== undefined)
    fail(['disabled_apps'], `no app is called "${strayApp}". The apps are ${loaded.join(', ')}.`);
  return config;
}
