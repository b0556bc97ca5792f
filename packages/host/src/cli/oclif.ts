import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Command, Flags, type Interfaces, run, settings } from '@oclif/core';
import { BiteError } from '../api/errors.ts';
import type { RunningHost } from '../host.ts';
import { commands } from './commands.entry.ts';
import { grammarOf } from './flags.ts';
import { MCP_USAGE } from './mcp-verb.ts';
import { type Usage, usageOf, type Verb } from './verbs.ts';

const GLOBAL_FLAGS = {
  json: Flags.boolean({ description: 'Print compact JSON, errors too.', helpGroup: 'GLOBAL' }),
  sandbox: Flags.boolean({ description: 'Use a made-up Mac.', helpGroup: 'GLOBAL' }),
  library: Flags.string({ description: 'Read a copy of a Library folder.', helpValue: 'DIR', helpGroup: 'GLOBAL' }),
};

const idOf = (verb: string): string => verb.replaceAll(' ', ':');

function commandOf(
  name: string,
  usage: Usage,
  hidden: boolean,
  start: (argv: string[]) => Promise<void>,
): Command.Class {
  const { flags, args } = grammarOf(usage);
  const [summary = '', ...rest] = usage.description.split(/(?<=[a-z)]\.) (?=[A-Z])/);
  return class extends Command {
    static override summary = summary;
    static override description = rest.join(' ') || undefined;
    static override hidden = hidden;
    static override flags = { ...flags, ...GLOBAL_FLAGS };
    static override args = args;
    static override examples = (usage.cli.examples ?? ['']).map((example) => `bite ${name} ${example}`.trim());

    run(): Promise<void> {
      return start([...name.split(' '), ...this.argv]);
    }
  };
}

/** Help, the version and shell completion: what needs every command, and all of oclif. */
export async function runOclif(
  host: RunningHost,
  verbs: readonly Verb[],
  argv: string[],
  start: (argv: string[]) => Promise<void>,
): Promise<void> {
  commands.mcp = commandOf('mcp', MCP_USAGE, false, start);
  for (const verb of verbs) {
    for (const name of verb.names) commands[idOf(name)] = commandOf(name, usageOf(verb), name !== verb.names[0], start);
  }
  const used = new Set(Object.keys(commands).flatMap((id) => (id.includes(':') ? id.split(':', 1) : [])));
  const topics = host.registry.plugins
    .flatMap((plugin) => Object.entries({ [plugin.name]: plugin.description, ...plugin.topics }))
    .filter(([topic]) => used.has(topic))
    .map(([topic, description]) => [topic, { description }] as const);
  const { root } = host.product;
  const manifest = JSON.parse(readFileSync(new URL('package.json', root), 'utf8')) as Interfaces.PJSON;
  const oclif: Interfaces.OclifConfiguration = {
    bin: 'bite',
    topicSeparator: ' ',
    additionalHelpFlags: ['-h'],
    commands: { strategy: 'explicit', target: './dist/commands.entry.js', identifier: 'commands' },
    plugins: ['@oclif/plugin-help', '@oclif/plugin-autocomplete'],
    topics: Object.fromEntries(topics),
  };
  settings.enableAutoTranspile = false;
  try {
    await run(argv, {
      root: fileURLToPath(root),
      pjson: { ...manifest, oclif },
      userPlugins: false,
      devPlugins: false,
    });
  } catch (error) {
    throw error instanceof BiteError ? error : new BiteError('cli_error', BiteError.from(error).message);
  }
}
