import { defineCommand, z } from '@bite/host';
import { isForPerson } from '../audience.ts';

export const installHelperCommand = defineCommand({
  description: 'Build the native helper, and those of plugins, where their Swift sources have changed.',
  input: z.object({ force: z.boolean().default(false).describe('Build even if nothing has changed.') }),
  cli: { verb: 'install-helper', examples: ['', '--force'] },
  async run({ force }, { host }, terminal) {
    const { installHelpers } = await import('./install.ts');
    const helpers = await installHelpers(host, { force, say: (line) => terminal.say(line) });
    if (!isForPerson(terminal)) return { helpers };
    return helpers.map(({ path, built }) => (built ? `Installed ${path}` : `${path} is up to date.`)).join('\n');
  },
});
