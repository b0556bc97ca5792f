import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Runtime } from '@bite/host';
import { homeIn, type Launch } from './catalog.ts';

/** A folder that is named after one version, or that lasts only as long as one shell. */
const FLEETING = /\/(v|node-v?)?\d+\.\d+\.\d+[^/]*\/|\/fnm_multishells\/|\/_npx\//;

/** Links that package and version managers move on to the next Node. */
function lastingLinks(node: string): string[] {
  return [
    node.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/'),
    node.replace(/\/node-versions\/[^/]+\/installation\//, '/aliases/default/'),
    node.replace(/\/installs\/node\/[^/]+\//, '/installs/node/latest/'),
  ];
}

/** An absolute path of this Node that an upgrade does not take away, if there is one. */
export function lastingNode(node: string, searchPath: string = ''): string {
  const onPath = searchPath
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, 'node'));
  const isThisNode = (path: string): boolean => existsSync(path) && realpathSync(path) === realpathSync(node);
  return [...onPath, ...lastingLinks(node)].find((path) => !FLEETING.test(path) && isThisNode(path)) ?? node;
}

/** Desktop apps start with a short PATH and none of a shell's variables, so the entry spells everything out. */
export function launchFor({ mode, dataDir, libraryDir, env }: Runtime): Launch {
  const usualPlace = process.platform === 'darwin' ? 'Library/Application Support/bite' : '.local/share/bite';
  return {
    program: [lastingNode(process.execPath, env.PATH), fileURLToPath(new URL('../bin/bite.js', import.meta.url))],
    options: { mac: [], unsupported: [], sandbox: ['--sandbox'], library: ['--library', libraryDir] }[mode],
    env: dataDir === join(homeIn(env), usualPlace) ? {} : { BITE_HOME: dataDir },
  };
}

export const isFleeting = (path: string): boolean => FLEETING.test(path);
