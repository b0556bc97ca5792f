import { z } from '@bite/host';
import { isTable, type KeyPath } from '../files/format.ts';
import { jsonc } from '../files/jsonc.ts';
import { SettingsFile } from '../files/settings-file.ts';
import { toml } from '../files/toml.ts';
import type { Client, Launch } from './catalog.ts';

const words = z.array(z.string());
const variables = z.record(z.string(), z.string());

export const openSettings = (path: string): SettingsFile =>
  new SettingsFile(path, path.endsWith('.toml') ? toml : jsonc);

export const entryPath = (client: Client): KeyPath => [...client.servers, 'bite'];

/** The program and arguments of the client's entry for bite, if it has one that starts a program. */
export function commandLine(file: SettingsFile, client: Client): string[] | undefined {
  const entry = file.get(entryPath(client));
  if (!isTable(entry) || entry.command === undefined) return undefined;
  const { command, args = [] } = entry;
  // Older releases of Zed nest both.
  const parts = isTable(command) ? [command.path, command.args ?? []] : [command, args];
  return words.safeParse(parts.flat()).data;
}

/** The options may stand on either side of `mcp`. */
function optionsIn(line: readonly string[]): string[] {
  const verb = line.indexOf('mcp');
  if (verb < 0) return [];
  const bite = line.slice(0, verb).findIndex((word) => /(^|\/)bite(\.js)?$/.test(word));
  return [...(bite < 0 ? [] : line.slice(bite + 1, verb)), ...line.slice(verb + 1)];
}

/** What a person added, such as `--read-only`. Dropping it would widen what agents can do. */
const ownOptions = (line: readonly string[]): string[] =>
  optionsIn(line).filter(
    (option, position, options) => !/^--(sandbox$|library(=|$))/.test(option) && options[position - 1] !== '--library',
  );

function setVariables(file: SettingsFile, client: Client, env: Launch['env']): void {
  const path = [...entryPath(client), client.oneList ? 'environment' : 'env'];
  for (const [name, value] of Object.entries(env)) file.set([...path, name], value);
}

function setLine(file: SettingsFile, client: Client, [command = '', ...args]: readonly string[]): void {
  const path = entryPath(client);
  const nested = file.get([...path, 'command']);
  if (isTable(nested)) {
    file.remove([...path, 'command']);
    setVariables(file, client, variables.safeParse(nested.env).data ?? {});
  }
  const fields = client.oneList ? { command: [command, ...args] } : { command, args };
  for (const [key, value] of Object.entries(fields)) file.set([...path, key], value);
}

/** Points the client's entry at this bite. Whatever else a person has put in the entry stays. */
export function putEntry(file: SettingsFile, client: Client, { program, options, env }: Launch): void {
  const path = entryPath(client);
  const line = commandLine(file, client);
  if (!line) file.remove(path);
  for (const [key, value] of Object.entries(client.fixed ?? {})) file.set([...path, key], value);
  setLine(file, client, [...program, 'mcp', ...options, ...ownOptions(line ?? [])]);
  setVariables(file, client, env);
}

/** Changes the program alone: an entry for the sandbox must not become one for the real apps. */
export function replaceProgram(file: SettingsFile, client: Client, program: Launch['program']): void {
  setLine(file, client, [...program, 'mcp', ...optionsIn(commandLine(file, client) ?? [])]);
}
