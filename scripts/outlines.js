// A start needs the names of all tools and methods, and the schemas of hardly any. Building those would be a third of it.
import { dirname, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { register } from 'tsx/esm/api';

const PLUGIN_INDEX = /\/packages\/(?!host\/|kit\/|sandbox\/)[^/]+\/src\/index\.ts$/;

const isPlain = (value) => Object.getPrototypeOf(value) === Object.prototype;

/** Source text for the value's plain data, with a getter for all else. Undefined if it is itself no plain data. */
function outlineOf(value, path) {
  if (typeof value === 'function') return undefined;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'undefined';
  if (Array.isArray(value)) {
    const items = value.map((item, at) => outlineOf(item, `${path}[${at}]`));
    return items.includes(undefined) ? undefined : `[${items.join()}]`;
  }
  if (!isPlain(value)) return undefined;
  const properties = Object.entries(value).map(([name, inner]) => {
    const key = JSON.stringify(name);
    const outline = outlineOf(inner, `${path}[${key}]`);
    return outline ? `${key}: ${outline}` : `get ${key}() { return ${path}[${key}]; }`;
  });
  return `{ ${properties.join()} }`;
}

function exportOf([name, value]) {
  const real = `load().${name}`;
  const outline = typeof value === 'function' ? `(...all) => ${real}(...all)` : outlineOf(value, real);
  return `export const ${name} = ${outline ?? `/* @__PURE__ */ (() => ${real})()`};`;
}

/** An esbuild plugin that gives a built-in plugin's index an outline of each module, which runs it when more is read. */
export const outlines = {
  name: 'outlines',
  setup(build) {
    const unregister = register();
    build.onDispose(unregister);
    build.onResolve({ filter: /^\.\// }, ({ path, importer, kind }) =>
      PLUGIN_INDEX.test(importer) && kind === 'import-statement'
        ? { path: relative('.', resolve(dirname(importer), path)), namespace: 'outline' }
        : undefined,
    );
    build.onLoad({ filter: /^/, namespace: 'outline' }, async ({ path }) => {
      const exports = Object.entries(await import(pathToFileURL(path).href));
      const loader = `let real; const load = () => (real ??= require('./${path}'));`;
      return { contents: [loader, ...exports.map(exportOf)].join('\n'), resolveDir: '.' };
    });
  },
};
