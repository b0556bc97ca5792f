import { BiteError, type Fields, type Host, type Terminal, z } from '@bite/host';
import { stringify } from 'smol-toml';
import { configPath } from './data-folder.ts';
import { isTable, type KeyPath, type Leaf, valueAt } from './files/format.ts';
import { SettingsFile } from './files/settings-file.ts';
import { toml } from './files/toml.ts';

const literal = z.union([z.number(), z.boolean(), z.array(z.string())]);

const pathOf = (key: string): KeyPath => key.replaceAll('-', '_').split('.');

export const openConfig = (host: Host): SettingsFile => new SettingsFile(configPath(host.dataDir), toml);

function checkKnown(host: Host, key: string): void {
  const declared = host.plugins.flatMap(({ settings }) => Object.keys(settings?.shape ?? {}));
  const known = [...new Set([...Object.keys(host.config), ...declared])].sort();
  if (valueAt(host.config, pathOf(key)) !== undefined || known.includes(pathOf(key).join('.'))) return;
  throw new BiteError('not_found', `No setting is called "${key}". The settings are ${known.join(', ')}.`);
}

export function getKey(host: Host, key: string | undefined, json: boolean): Fields | string {
  if (key === undefined) return json ? { ...host.config } : stringify(host.config).trimEnd();
  checkKnown(host, key);
  const value = valueAt(host.config, pathOf(key));
  if (json) return { key: pathOf(key).join('.'), value };
  if (isTable(value)) return stringify(value).trimEnd();
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

function asLiteral(text: string): Leaf | undefined {
  try {
    const { value, ...more } = toml.parse(`value = ${text}`);
    return Object.keys(more).length === 0 && !/^[^[]*#/.test(text) ? literal.parse(value) : undefined;
  } catch {
    return undefined;
  }
}

/** What the text could stand for, first of all a value of the type that the setting has now. */
function readingsOf(text: string, current: unknown): Leaf[] {
  const items = text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
  // A list in brackets that does not parse must not become a name that begins with one.
  const readings = [asLiteral(text), text, /^\s*\[\s*["']/.test(text) ? undefined : items].filter(
    (reading) => reading !== undefined,
  );
  const fits = (reading: Leaf): number => Number(typeof reading === typeof current);
  return readings.sort((a, b) => fits(b) - fits(a));
}

function currentValue(host: Host, path: KeyPath): unknown {
  try {
    return valueAt(host.config, path);
  } catch {
    // The config is invalid, and this change may be what mends it.
    return undefined;
  }
}

export async function setKey(host: Host, terminal: Terminal, key: string, text: string): Promise<Fields | string> {
  const path = pathOf(key);
  const refusals: unknown[] = [];
  for (const value of readingsOf(text, currentValue(host, path))) {
    const file = openConfig(host);
    file.set(path, value);
    try {
      terminal.checkConfig(file.text);
    } catch (refusal) {
      refusals.push(refusal);
      continue;
    }
    file.save({ backup: false });
    await terminal.applyConfig();
    return terminal.json ? { saved: true, key: path.join('.'), value } : 'saved';
  }
  throw new BiteError('config_error', `Nothing was saved. ${BiteError.from(refusals[0]).message}`);
}

/** The rest is not checked: taking out one of two unknown keys is progress. */
export function unsetKey(host: Host, terminal: Terminal, key: string): Fields | string {
  const file = openConfig(host);
  const path = [key.split('.'), pathOf(key)].find((spelling) => file.get(spelling) !== undefined);
  if (path) file.remove(path);
  else checkKnown(host, key);
  file.save({ backup: false });
  return terminal.json ? { saved: true, key } : 'saved';
}
