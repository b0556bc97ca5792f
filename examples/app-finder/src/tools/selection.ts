import { fileURLToPath } from 'node:url';
import { readTool, z } from 'bite/plugin';
import { item, lookUp, present } from '../items.ts';
import { readSelection } from '../methods.ts';

export const selection = readTool({
  name: 'finder_selection',
  description: 'What is selected in Finder.',
  input: z.object({}),
  output: z.object({ items: z.array(item), out_of_reach: z.int().optional() }),
  cli: { examples: [''], columns: ['path', 'kind', 'modified', 'tags'] },
  untrusted: true,
  async run(_, context) {
    const { urls } = await context.call(readSelection, {});
    const found = await Promise.all(urls.map((url) => lookUp(fileURLToPath(url), context)));
    const items = found.filter((one) => one !== undefined).map(present);
    return { items, out_of_reach: urls.length - items.length || undefined };
  },
});
