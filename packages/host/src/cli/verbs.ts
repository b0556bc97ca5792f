import type { z } from 'zod';
import type { Command } from '../api/command.ts';
import type { Plugin } from '../api/plugin.ts';
import type { CliSpec, Tool } from '../api/tool.ts';
import type { RunningHost } from '../host.ts';
import { fullInputOf } from '../pipeline/controls.ts';
import { verbsOf } from '../registry/registry.ts';

/** A tool or a command, as the CLI sees either. */
export type Verb = { names: [string, ...string[]]; plugin: Plugin } & ({ tool: Tool } | { command: Command });

export interface Usage {
  description: string;
  input: z.ZodObject;
  cli: CliSpec;
}

export const allVerbs = (host: RunningHost): Verb[] =>
  host.registry.plugins.flatMap((plugin) => [
    ...plugin.tools.map((tool) => ({ names: verbsOf(tool), plugin, tool })),
    ...(plugin.commands ?? []).map((command) => ({ names: verbsOf({ name: '', cli: command.cli }), plugin, command })),
  ]);

export const usageOf = (verb: Verb): Usage =>
  'tool' in verb
    ? { description: verb.tool.description, input: fullInputOf(verb.tool), cli: verb.tool.cli ?? {} }
    : verb.command;

/** The verb that the first words spell, the longer of two, and what follows it. */
export function findVerb(verbs: readonly Verb[], argv: readonly string[]): { verb: Verb; rest: string[] } | undefined {
  for (const length of [2, 1]) {
    const words = argv.slice(0, length).join(' ');
    const verb = argv.length >= length && verbs.find(({ names }) => names.includes(words));
    if (verb) return { verb, rest: argv.slice(length) };
  }
  return undefined;
}
