import { writeTool, z } from 'bite/plugin';
import { findItem, pathInput } from '../items.ts';
import { revealItem } from '../methods.ts';

export const reveal = writeTool({
  name: 'finder_reveal',
  description: 'Shows a file in a Finder window.',
  effect: 'mark',
  changes: 'apple',
  input: z.object({ path: pathInput }),
  output: z.object({ revealed: z.string() }),
  cli: { args: ['path'], examples: ["'~/Documents/Lease.pdf'"] },
  async plan(input, context) {
    const { path } = await findItem(input.path, context);
    return { data: { path }, summary: `Reveal ${path}`, preview: { would_reveal: path } };
  },
  async commit({ path }, context) {
    await context.call(revealItem, { path });
    return { revealed: path };
  },
});
