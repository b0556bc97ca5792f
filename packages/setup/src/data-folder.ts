import { chmodSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

// `BITE_HOME` can name a folder that holds other things too, so bite's own are told by their names and marks.

const namesIn = (folder: string, pattern: RegExp): string[] =>
  existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => pattern.test(name))
        .map((name) => join(folder, name))
    : [];

export const configPath = (dataDir: string): string => join(dataDir, 'config.toml');

export function sandboxFolder(dataDir: string): string | undefined {
  const folder = join(dataDir, 'sandbox');
  return existsSync(join(folder, 'mac', 'seed.lock')) ? folder : undefined;
}

/** The folders with the index, the journal and the jobs: of this Mac, of each Library and of the sandbox. */
export const stateFolders = (dataDir: string): string[] =>
  [
    ...namesIn(dataDir, /^mac$/),
    ...namesIn(join(dataDir, 'libraries'), /^[\da-f]{16}$/),
    sandboxFolder(dataDir) ?? [],
  ].flat();

/** Everything in the data folder that bite made. */
export const ownFiles = (dataDir: string): string[] => [
  ...stateFolders(dataDir),
  ...namesIn(join(dataDir, 'bin'), /^\.?bite-helper/),
  ...namesIn(dataDir, /^config\.toml(\.bite-bak)?$/),
];

export function makePrivate(dataDir: string): void {
  mkdirSync(dataDir, { recursive: true });
  chmodSync(dataDir, 0o700);
}
