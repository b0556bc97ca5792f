import type { Writable } from 'node:stream';
import * as z from 'zod';
import { BiteError } from '../api/errors.ts';
import type { RunningHost } from '../host.ts';
import type { Limits } from '../pipeline/policy.ts';
import { readArguments } from './flags.ts';
import type { Usage } from './verbs.ts';

export const MCP_USAGE: Usage = {
  description: 'Serve MCP over stdio.',
  input: z.object({
    read_only: z.boolean().optional().describe("Leave out every tool that changes Apple's data."),
    tools: z.array(z.string()).optional().describe('Serve only these: app names, or core for the everyday tools.'),
  }),
  cli: { examples: ['', '--read-only', '--tools mail,calendar', '--tools core'] },
};

/** Sends all that anything prints to stderr from now on, and returns the one way left to the real stdout. */
export function reserveStdout(): Writable {
  const { stdout, stderr } = process;
  const reserved = { write: stdout.write.bind(stdout), once: stdout.once.bind(stdout) };
  stdout.write = stderr.write.bind(stderr);
  return reserved as unknown as Writable;
}

async function readLimits(host: RunningHost, argv: readonly string[]): Promise<Limits> {
  const given = (await readArguments(MCP_USAGE, argv)) as { read_only?: boolean; tools?: string | string[] };
  const tools =
    given.tools === undefined
      ? undefined
      : [given.tools].flat().flatMap((list) =>
          list
            .trim()
            .toLowerCase()
            .split(/[\s,]+/),
        );
  const valid = ['core', ...host.registry.plugins.map(({ name }) => name)];
  const stray = tools?.find((name) => !valid.includes(name));
  if (stray !== undefined)
    throw new BiteError('cli_error', `--tools does not know "${stray}". It takes ${valid.join(', ')}.`);
  return { readOnly: given.read_only, tools };
}

export async function runMcp(host: RunningHost, argv: readonly string[], output: Writable): Promise<void> {
  if (argv.length > 0) host.limits = await readLimits(host, argv);
  await (await import('../mcp/stdio.ts')).serveStdio(host, output);
}
