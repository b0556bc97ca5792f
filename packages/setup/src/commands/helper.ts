import { BiteError, type Command, defineCommand, type Fields, z } from '@bite/host';
import { ping, version } from '../methods.ts';

function paramsIn(json: string): Fields {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch (cause) {
    throw new BiteError('invalid_params', 'PARAMS must be a JSON object, such as \'{"app": "calendar"}\'.', { cause });
  }
}

export const helperCommands: readonly Command[] = [
  defineCommand({
    description: 'Check that the native helper answers.',
    input: z.object({}),
    cli: { verb: 'helper ping', examples: [''] },
    run: (_, context) => context.call(ping, {}),
  }),
  defineCommand({
    description: "Print the native helper's version.",
    input: z.object({}),
    cli: { verb: 'helper version', examples: [''] },
    run: (_, context) => context.call(version, {}),
  }),
  defineCommand({
    description: 'Call a method of the native helper as it is: no hiding, no preview, no undo.',
    input: z.object({
      method: z.string(),
      params: z.string().default('{}').describe('A JSON object.'),
      yes: z.boolean().default(false).describe('Needed for anything but a read.'),
    }),
    cli: { verb: 'helper raw', args: ['method', 'params'], examples: ['sys.probe \'{"app": "calendar"}\''] },
    run: async ({ method, params, yes }, _, terminal) => {
      const result = await terminal.callHelper(method, paramsIn(params), yes);
      return typeof result === 'object' && result !== null && !Array.isArray(result) ? (result as Fields) : { result };
    },
  }),
];
