import { z } from '@bite/host';
import { isTable, type KeyPath } from '../files/format.ts';
import { jsonc } from '../files/jsonc.ts';
import { SettingsFile } from '../files/settings-file.ts';
import { toml } from '../files/toml.ts';
import type { Client, Launch } from './catalog.ts';

const words = z.array(z.string());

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

/** The options that a person added after `mcp`, such as `--read-only`. Dropping them would widen what agents can do. */
function ownOptions(line: readonly string[] = []): string[] {
  const options = line.includes('mcp') ? line.slice(line.indexOf('mcp') + 1) : [];
  return options.filter(
    (option, position) => !/^--(sandbox$|library(=|$))/.test(option) && options[position - 1] !== '--library',
  );
}

/** Points the client's entry at this bite. Whatever else a person has put in the entry stays. */
export function putEntry(file: SettingsFile, client: Client, launch: Launch): void {
  const path = entryPath(client);
  const line = commandLine(file, client);
  const args = [...launch.args, ...ownOptions(line)];
  if (!line || isTable(file.get([...path, 'command']))) file.remove(path);

  const program = client.oneList ? { command: [launch.command, ...args] } : { command: launch.command, args };
  for (const [key, value] of Object.entries({ ...client.fixed, ...program })) file.set([...path, key], value);
  for (const [name, value] of Object.entries(launch.env)) {
    file.set([...path, client.oneList ? 'environment' : 'env', name], value);
  }
}
