// Builds a flat dist/. In the source, `new URL('./NAME.js', import.meta.url)` finds what NAME.ts became, for a NAME
// that ends in `.entry` (a way into the bundle), `.thread` (a worker thread) or `.osa` (JavaScript for Automation).
// AppleScript files are copied as they are.
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { librariesApart } from './libraries.js';
import { licencesOf } from './licences.js';
import { outlines } from './outlines.js';
import { quickStart } from './quick-start.js';

process.chdir(join(import.meta.dirname, '..'));
const sources = readdirSync('packages').flatMap((name) =>
  readdirSync(join('packages', name, 'src'), { recursive: true }).map((file) => join('packages', name, 'src', file)),
);
const endingIn = (suffix) => sources.filter((file) => file.endsWith(suffix));

const IMPORTED = ['src/plugin.ts', 'src/testing.ts', 'src/listing.ts', ...endingIn('.entry.ts')];
const ENTRIES = ['src/main.ts', ...IMPORTED];
const nameOf = (entry) => basename(entry, '.ts');

const BUNDLED = { outdir: 'dist', entryNames: '[name]', bundle: true, metafile: true, logLevel: 'warning' };
const FOR_NODE = {
  ...BUNDLED,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  sourcemap: 'linked',
  sourcesContent: false,
  // Coverage is exact only on code that keeps its shape.
  minify: !process.env.NODE_V8_COVERAGE,
};
const AS_COMMONJS = { ...FOR_NODE, format: 'cjs', outExtension: { '.js': '.cjs' } };

/** A script whose value is a function that src/load.ts calls. Its modules run when they are first imported. */
const buildScript = (name, stdin, plugins = []) =>
  build({
    ...FOR_NODE,
    stdin,
    entryNames: name,
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "(function (module, require, bundleUrl) { 'use strict';" },
    footer: { js: '})' },
    plugins: [quickStart, ...plugins],
    // Its main file loads the rest in a way that no bundler can follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    external: ['@lancedb/lancedb-*', '*.node'],
    logOverride: { 'import-is-undefined': 'silent' },
  });

/** bite's own code as one script, and then each library that was left out of it. */
async function buildBundles() {
  const libraries = new Map();
  const contents = `module.exports = { ${ENTRIES.map((entry) => `'${nameOf(entry)}': () => require('./${entry}')`).join()} };`;
  const bundle = await buildScript('bundle', { contents, resolveDir: '.' }, [outlines, librariesApart(libraries)]);
  const apart = Array.from(libraries, ([name, { specifier, resolveDir }]) =>
    buildScript(name, {
      contents: `export * from '${specifier}'; import * as all from '${specifier}'; export default all.default;`,
      resolveDir,
    }),
  );
  return [bundle, ...(await Promise.all(apart))];
}

/** esbuild leaves a few characters of regexes unescaped. As pure ASCII, a script is read without decoding. */
function buildLoader(bundles) {
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const files = bundles.flatMap(({ metafile }) => Object.keys(metafile.outputs)).filter((file) => file.endsWith('.js'));
  const digest = createHash('sha256');
  for (const file of files.sort()) {
    const script = readFileSync(file, 'utf8').replaceAll(/[\u0080-\uffff]/g, escape);
    writeFileSync(file, script);
    digest.update(script);
  }
  return build({
    ...AS_COMMONJS,
    entryPoints: ['src/load.ts'],
    define: { BUILD_DIGEST: `'${digest.digest('hex').slice(0, 12)}'`, 'import.meta.dirname': '__dirname' },
  });
}

const buildImporter = () => build({ ...AS_COMMONJS, entryPoints: endingIn('/import-file.ts') });

/** An ES module for each entry point but the program's own, with the same exports. */
async function writeEntries() {
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: IMPORTED,
    external: ['@oclif/*', '@lancedb/*', 'jsonc-parser'],
    splitting: true,
    minify: false,
    sourcemap: false,
    write: false,
  });
  for (const entry of IMPORTED) {
    const { exports } = Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint === entry);
    const binding = exports.length > 0 ? `export const { ${exports.join(', ')} } = ` : '';
    writeFileSync(
      `dist/${nameOf(entry)}.js`,
      `import { load } from './load.cjs';\n${binding}load('${nameOf(entry)}');\n`,
    );
  }
}

const buildThreads = () =>
  build({
    ...FOR_NODE,
    entryPoints: endingIn('.thread.ts'),
    splitting: true,
    plugins: [quickStart],
    banner: {
      js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
    },
  });

async function buildOsa() {
  await build({
    ...BUNDLED,
    entryPoints: endingIn('.osa.ts'),
    format: 'iife',
    globalName: 'script',
    target: 'es2020',
    sourcemap: Boolean(process.env.NODE_V8_COVERAGE) && 'external',
    // OSA calls a handler by the name of a top-level function.
    footer: { js: 'function dispatch(request) { return script.dispatch(request); }' },
  });
  // Apart from the rest, since a plugin bundles it into a script that runs without Node.
  await build({ ...BUNDLED, entryPoints: ['src/osa.ts'], format: 'esm' });
  for (const file of endingIn('.applescript')) copyFileSync(file, join('dist', basename(file)));
}

rmSync('dist', { recursive: true, force: true });
const [bundles, threads] = await Promise.all([buildBundles(), buildThreads(), buildImporter(), buildOsa()]);
await Promise.all([buildLoader(bundles), writeEntries()]);
writeFileSync(
  'dist/THIRD-PARTY-LICENSES.txt',
  licencesOf([...bundles, threads].flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);
await import('../dist/listing.js');
