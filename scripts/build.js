// Bundles the workspaces into a flat dist/. In the source, `new URL('./NAME.js', import.meta.url)` finds
// what NAME.ts became, for a NAME that ends in `.entry` (a thread or process) or `.osa` (JavaScript for
// Automation). AppleScript files are copied as they are.
import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';
import { quickStart } from './quick-start.js';

process.chdir(join(import.meta.dirname, '..'));
const sources = readdirSync('packages').flatMap((name) =>
  readdirSync(join('packages', name, 'src'), { recursive: true }).map((file) => join('packages', name, 'src', file)),
);
const endingIn = (suffix) => sources.filter((file) => file.endsWith(suffix));

rmSync('dist', { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: ['src/main.ts', 'src/plugin.ts', 'src/testing.ts', 'src/listing.ts', ...endingIn('.entry.ts')],
  outdir: 'dist',
  entryNames: '[name]',
  bundle: true,
  metafile: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  sourcemap: 'linked',
  sourcesContent: false,
  // Coverage is exact only on code that keeps its shape.
  minify: !process.env.NODE_V8_COVERAGE,
  plugins: [quickStart],
  // Its main file loads the rest in a way that no bundler can follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  external: ['@oclif/*', '@lancedb/lancedb-*', '*.node'],
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
  logLevel: 'warning',
});

await build({
  entryPoints: endingIn('.osa.ts'),
  outdir: 'dist',
  entryNames: '[name]',
  bundle: true,
  format: 'iife',
  globalName: 'script',
  target: 'es2020',
  // OSA calls a handler by the name of a top-level function.
  footer: { js: 'function dispatch(request) { return script.dispatch(request); }' },
  logLevel: 'warning',
});

// Apart from the rest, since a plugin bundles it into a script that runs without Node.
await build({ entryPoints: ['src/osa.ts'], outdir: 'dist', bundle: true, format: 'esm', logLevel: 'warning' });

for (const file of endingIn('.applescript')) copyFileSync(file, join('dist', basename(file)));
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(Object.keys(metafile.inputs)));
await import('../dist/listing.js');
