/** What nearly every start runs. Any other library would only lengthen the script that each start has to read. */
const ALWAYS_NEEDED = /^(node:|@bite\/|zod$|tapable$|smol-toml$|@modelcontextprotocol\/sdk\/(?!client))/;

const nameOf = (specifier) => `library-${specifier.replace(/^@|\.js$/g, '').replaceAll('/', '-')}`;

/**
 * An esbuild plugin that leaves the other libraries out of a bundle. It adds each to `found`, by the name of the
 * script that src/load.ts will look for.
 */
export const librariesApart = (found) => ({
  name: 'libraries-apart',
  setup(build) {
    build.onResolve({ filter: /^/, namespace: 'library' }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /^[^./]/ }, ({ path, importer, resolveDir }) => {
      if (ALWAYS_NEEDED.test(path) || importer.includes('/node_modules/')) return undefined;
      found.set(nameOf(path), { specifier: path, resolveDir });
      return { path: nameOf(path), namespace: 'library' };
    });
    // Imported straight from an ES module, a script's default export would be all of its exports.
    build.onLoad({ filter: /^/, namespace: 'library' }, ({ path }) => ({
      contents: `export * from '${path}'; export { default } from '${path}';`,
    }));
  },
});
