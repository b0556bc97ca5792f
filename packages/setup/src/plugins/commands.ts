import { type Command, defineCommand, z } from '@bite/host';

const name = z.string().regex(/^[a-z][a-z0-9]{0,23}$/, 'expected up to 24 lower-case letters and digits');

export const pluginCommands: readonly Command[] = [
  defineCommand({
    description: 'Add a plugin. It runs with all of your rights, so add only one that you trust.',
    input: z.object({ location: z.string().min(1).describe('A folder, or the name of an installed package.') }),
    cli: { verb: 'plugins add', args: ['location'], examples: ['./app-music'] },
    run: async ({ location }, { host }, terminal) => (await import('./add.ts')).addPlugin(location, host, terminal),
  }),
  defineCommand({
    description: 'Take a plugin out, with its settings and its helper. Its folder stays.',
    input: z.object({ name: z.string().min(1) }),
    cli: { verb: 'plugins remove', args: ['name'], examples: ['music'] },
    run: async (input, { host }, terminal) => (await import('./remove.ts')).removePlugin(input.name, host, terminal),
  }),
  defineCommand({
    description: 'List the plugins that were added, and say which do not load.',
    input: z.object({}),
    cli: { verb: 'plugins list', examples: [''], columns: ['name', 'state', 'location', 'problem'] },
    run: async (_, { host }) => (await import('./list.ts')).listPlugins(host),
  }),
  defineCommand({
    description: 'Write a small working plugin, with a test, to start from.',
    input: z.object({ name, folder: z.string().min(1).optional().describe('By default ./app-NAME.') }),
    cli: { verb: 'plugins new', args: ['name', 'folder'], examples: ['books'] },
    run: async (input, { host }) => (await import('./scaffold.ts')).newPlugin(input.name, input.folder, host),
  }),
  defineCommand({
    description: "Link this bite into a plugin's node_modules, for its types and its tests.",
    input: z.object({ folder: z.string().min(1).default('.') }),
    cli: { verb: 'plugins link', args: ['folder'], examples: [''] },
    run: async ({ folder }) => (await import('./scaffold.ts')).linkBite(folder),
  }),
];
