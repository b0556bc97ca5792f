import { type Command, defineCommand, z } from '@bite/host';
import { configPath } from '../data-folder.ts';

const key = z.string().min(1).describe('Such as default_calendar or hide.accounts.');

export const configCommands: readonly Command[] = [
  defineCommand({
    description: 'Print the path of the config file.',
    input: z.object({}),
    cli: { verb: 'config path', examples: [''] },
    run: (_, { host }, { json }) => (json ? { path: configPath(host.dataDir) } : configPath(host.dataDir)),
  }),
  defineCommand({
    description: 'Print the settings in force, or one of them.',
    input: z.object({ key: key.optional() }),
    cli: { verb: 'config get', otherVerbs: ['config show'], args: ['key'], examples: ['', 'send'] },
    run: async (input, { host }, { json }) => (await import('../config-keys.ts')).getKey(host, input.key, json),
  }),
  defineCommand({
    description: "Change one setting. The file's comments and layout stay.",
    input: z.object({ key, value: z.string().describe('A list is written with commas, or as ["a, b", "c"].') }),
    cli: {
      verb: 'config set',
      args: ['key', 'value'],
      examples: ['default-calendar Work', 'disabled-apps messages,notes'],
    },
    run: async (input, { host }, terminal) =>
      (await import('../config-keys.ts')).setKey(host, terminal, input.key, input.value),
  }),
  defineCommand({
    description: 'Take one setting out of the config file, so that its default applies.',
    input: z.object({ key }),
    cli: { verb: 'config unset', args: ['key'], examples: ['default-calendar'] },
    run: async (input, { host }, terminal) => (await import('../config-keys.ts')).unsetKey(host, terminal, input.key),
  }),
];
