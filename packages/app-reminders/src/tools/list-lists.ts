import { readTool, z } from '@bite/host';
import { shelfOutput } from '@bite/kit/eventkit/places';
import { lists } from '../places.ts';

export const listLists = readTool({
  name: 'reminders_list_lists',
  description: 'List reminder lists.',
  input: z.object({}),
  output: z.object({ lists: z.array(shelfOutput) }),
  cli: { verb: 'reminders lists', examples: [''], columns: ['title', 'source', 'default', 'id'] },
  core: true,
  async run(_input, context) {
    const shelves = await lists.load(context);
    return { lists: shelves.visible.map((shelf) => shelves.describe(shelf)) };
  },
});
