import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Runtime } from '@bite/host';
import type { Launch } from './catalog.ts';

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

/** Desktop apps start with a short PATH, so the entry names both Node and the script in full. */
export function launchFor({ mode, dataDir, libraryDir, env }: Runtime): Launch {
  const script = fileURLToPath(new URL('../bin/bite.js', import.meta.url));
  const way = mode === 'library' ? ['--library', libraryDir] : mode === 'mac' ? [] : ['--sandbox'];
  return {
    command: lastingNode(process.execPath, env.PATH),
    args: [script, 'mcp', ...way],
    env: env.BITE_HOME ? { BITE_HOME: dataDir } : {},
  };
}

export const fleetingPath = ({ command, args }: Launch): string | undefined =>
  [command, ...args.slice(0, 1)].find((path) => FLEETING.test(path));
