import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BiteError, type Fields, type Host } from '@bite/host';

/** Counted from dist/, where this file ends up. */
const ROOT = fileURLToPath(new URL('..', import.meta.url));
const TEMPLATE = join(ROOT, 'template');
const PLACEHOLDER = 'sample';

/** A link and no dependency: a plugin is written against the bite that will run it. */
export function linkBite(folder: string): Fields {
  if (!existsSync(join(folder, 'package.json'))) {
    throw new BiteError('not_found', `${resolve(folder)} has no package.json, so it is not a plugin's folder.`);
  }
  const link = resolve(folder, 'node_modules', 'bite');
  const present = lstatSync(link, { throwIfNoEntry: false });
  if (present && !present.isSymbolicLink()) {
    throw new BiteError('conflict', `${link} is an installed package.`, { fix: 'Run `npm uninstall bite` there.' });
  }
  if (present) unlinkSync(link);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(ROOT, link);
  return { linked: link };
}

export function newPlugin(name: string, chosen: string | undefined, host: Host): Fields {
  const taken = (tool: { name: string }): boolean => tool.name.startsWith(`${name}_`);
  const verbs = host.plugins.flatMap(({ commands = [] }) => commands.map(({ cli }) => cli.verb.split(' ')[0]));
  if (verbs.includes(name) || host.plugins.some((plugin) => plugin.name === name || plugin.tools.some(taken))) {
    throw new BiteError('conflict', `bite already uses the name "${name}".`, { fix: 'Choose another.' });
  }
  const folder = resolve(chosen ?? `app-${name}`);
  if (existsSync(folder) && (!lstatSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new BiteError('conflict', `${folder} exists, and is not an empty folder.`, { fix: 'Name another folder.' });
  }

  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(TEMPLATE)) {
    writeFileSync(join(folder, file), readFileSync(join(TEMPLATE, file), 'utf8').replaceAll(PLACEHOLDER, name));
  }
  const scripts = { prepare: 'bite plugins link', test: 'node --test' };
  const manifest = { name: `bite-app-${name}`, version: '0.1.0', type: 'module', exports: './index.js', scripts };
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  linkBite(folder);
  return { created: folder, next: 'In that folder, run `npm test`, then `bite plugins add .`' };
}
