import type { Interfaces } from '@oclif/core';
import { BiteError } from '../api/errors.ts';
import type { Fields } from '../api/tool.ts';
import { type JsonSchema, jsonSchemaOf } from '../registry/json-schema.ts';
import type { Usage } from './verbs.ts';

export interface Grammar {
  flags: Interfaces.FlagInput;
  args: Interfaces.ArgInput;
}

const HOST_FLAGS: Readonly<Record<string, string>> = {
  confirm: 'Do what the preview shows. Without it, nothing that needs a confirm is done.',
  dry_run: 'Show what would happen and change nothing.',
  idempotency_key: 'A repeat with the same key returns the first result.',
  wait: 'Stay until the job ends.',
};

const flagNameOf = (parameter: string): string => (parameter === 'confirm' ? 'yes' : parameter.replaceAll('_', '-'));

export const labelOf = ({ cli }: Usage, parameter: string): string =>
  cli.args?.includes(parameter) ? parameter.toUpperCase() : `--${flagNameOf(parameter)}`;

function helpOf(parameter: string, schema: JsonSchema, required: boolean, cliDefault: unknown): string {
  const item = (schema.items ?? schema) as JsonSchema;
  const fallback = cliDefault ?? schema.default;
  const parts = [
    required && '(required)',
    schema.description ?? HOST_FLAGS[parameter],
    item.enum && `One of: ${item.enum.join(', ')}.`,
    item.properties && `JSON with ${Object.keys(item.properties).join(', ')}.`,
    fallback !== undefined && fallback !== false && `[default: ${JSON.stringify(fallback)}]`,
  ];
  return parts.filter(Boolean).join(' ');
}

/** oclif's flags and arguments for a verb. They only split words: the pipeline converts and checks the values. */
export function grammarOf({ input, cli }: Usage): Grammar {
  const { properties, required = [] } = jsonSchemaOf(input, 'input');
  const keep = (text: unknown): Promise<unknown> => Promise.resolve(text);
  const describe = (parameter: string): string => {
    const cliDefault = cli.defaults?.[parameter];
    return helpOf(
      parameter,
      properties[parameter] ?? {},
      required.includes(parameter) && cliDefault === undefined,
      cliDefault,
    );
  };
  const args = (cli.args ?? []).map((parameter) => [
    parameter,
    {
      description: describe(parameter).replace(/^\(required\) ?/, ''),
      required: required.includes(parameter),
      ignoreStdin: true,
      parse: keep,
      input: [],
    },
  ]);
  const flags = Object.entries(properties)
    .filter(([parameter]) => !cli.args?.includes(parameter))
    .map(([parameter, { type, deprecated }]) => {
      const alias = parameter === 'confirm' ? parameter : cli.flagAliases?.[parameter];
      const kind =
        type === 'boolean'
          ? { type, allowNo: !(parameter in HOST_FLAGS || parameter.startsWith('no_')) }
          : { type: 'option', multiple: type === 'array', multipleNonGreedy: true, input: [] };
      return [
        flagNameOf(parameter),
        { ...kind, description: describe(parameter), aliases: alias ? [alias] : [], hidden: deprecated, parse: keep },
      ];
    });
  return { flags: Object.fromEntries(flags) as Grammar['flags'], args: Object.fromEntries(args) as Grammar['args'] };
}

/** A switch may be followed by its value, as in `--unread false` and `--unread=false`, which oclif cannot read. */
function takeSwitchValues(argv: readonly string[], { flags }: Grammar): { words: string[]; off: Fields } {
  const words: string[] = [];
  const off: Fields = {};
  const rest = [...argv];
  for (let word = rest.shift(); word !== undefined && word !== '--'; word = rest.shift()) {
    const [, name = '', attached] = /^--([\w-]+)(?:=(.*))?$/s.exec(word) ?? [];
    const flag = Object.hasOwn(flags, name) ? flags[name] : undefined;
    const value =
      flag?.type === 'boolean'
        ? (attached ?? (/^(true|false)$/i.test(rest[0] ?? '') ? rest.shift() : 'true'))
        : undefined;
    if (value === undefined) words.push(word);
    else if (/^true$/i.test(value)) words.push(`--${name}`);
    else if (/^false$/i.test(value)) off[name] = false;
    else throw new BiteError('cli_error', `--${name} takes true or false, not "${value}".`);
  }
  return { words: argv.includes('--') ? [...words, '--', ...rest] : words, off };
}

/** Reads a verb's words as the arguments of its tool. */
export async function readArguments(usage: Usage, argv: readonly string[]): Promise<Fields> {
  const grammar = grammarOf(usage);
  const { parse } = await import('@oclif/core/parser');
  const { words, off } = takeSwitchValues(argv, grammar);
  const { flags, args } = await parse(words, grammar).catch((error: unknown) => {
    const [problem = ''] = BiteError.from(error).message.split('\nSee more help');
    const valid = Object.keys(grammar.flags).map((name) => `--${name}`);
    const fix = valid.length > 0 ? `Its flags are ${valid.join(', ')}. See --help.` : 'See --help.';
    throw new BiteError('cli_error', problem.replaceAll(/\s+/g, ' ').trim(), { fix });
  });
  const given = Object.keys(usage.input.shape).flatMap((parameter) => {
    const typed = (args as Fields)[parameter] ?? off[flagNameOf(parameter)] ?? (flags as Fields)[flagNameOf(parameter)];
    const read = usage.cli.parse?.[parameter] ?? ((text: string): unknown => text);
    if (typed === undefined) return [[parameter, usage.cli.defaults?.[parameter]]];
    if (!Array.isArray(typed)) return [[parameter, typeof typed === 'string' ? read(typed) : typed]];
    // A single value may be a whole list in JSON, which the pipeline unpacks.
    return [[parameter, typed.length === 1 ? read(typed[0] as string) : (typed as string[]).map(read)]];
  });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined)) as Fields;
}
