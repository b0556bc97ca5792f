// Writes types/: the declarations of `bite/plugin` and `bite/testing`. The workspaces are not installed
// with the package, so their names become relative paths.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(join(import.meta.dirname, '..'));
rmSync('types', { recursive: true, force: true });
execFileSync('node_modules/.bin/tsc', ['-p', 'scripts/tsconfig.declarations.json'], { stdio: 'inherit' });

for (const name of readdirSync('types', { recursive: true }).filter((file) => file.endsWith('.d.ts'))) {
  const file = join('types', name);
  const pathTo = (workspace) => `./${relative(dirname(name), fileURLToPath(import.meta.resolve(workspace)))}`;
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll(/(?<=['"])@bite\/[\w/-]+(?=['"])/g, pathTo));
}
