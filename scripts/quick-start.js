import { dirname } from 'node:path';

/** What libraries always import and bite never uses: together, 40% of all that it would parse at start. */
const UNUSED = [
  {
    path: /^\.\.\/locales\/index\.js$/,
    importer: /\/zod\//,
    instead: "export { default as en } from '../locales/en.js';",
  },
  // The server checks elicited forms with it, and bite's questions have no form.
  {
    path: /\/ajv-provider\.js$/,
    importer: /\/sdk\/dist\/esm\/server\//,
    instead: 'export class AjvJsonSchemaValidator {}',
  },
];

/** An esbuild plugin for the few choices that decide how soon bite starts. */
export const quickStart = {
  name: 'quick-start',
  setup(build) {
    for (const { path, importer, instead } of UNUSED) {
      build.onResolve({ filter: path }, (found) =>
        importer.test(found.importer)
          ? {
              path: found.path,
              namespace: 'unused',
              pluginData: { contents: instead, resolveDir: dirname(found.importer) },
            }
          : undefined,
      );
    }
    build.onResolve({ filter: /\/import-file(\.ts)?$/ }, () => ({ path: './import-file.cjs', external: true }));
    // oclif's plugins must share the installed oclif. Only its parser, which is all that a verb needs, is bundled.
    build.onResolve({ filter: /^@oclif\/core$/ }, () => ({ external: true }));
    build.onLoad({ filter: /^/, namespace: 'unused' }, ({ pluginData }) => pluginData);
  },
};
