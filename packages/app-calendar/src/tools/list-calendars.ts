import { readTool, z } from '@bite/host';
import { shelfOutput } from '@bite/kit/eventkit/places';
import { calendars } from '../places.ts';

export const listCalendars = readTool({
  name: 'calendar_list_calendars',
  description: 'List calendars.',
  input: z.object({}),
  output: z.object({ calendars: z.array(shelfOutput) }),
  cli: { examples: [''], columns: ['title', 'source', 'writable', 'default', 'id'] },
  core: true,
  async run(_input, context) {
    const shelves = await calendars.load(context);
    return { calendars: shelves.visible.map((shelf) => shelves.describe(shelf)) };
  },
});
