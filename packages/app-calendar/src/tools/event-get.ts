import { readTool, z } from '@bite/host';
import { notesPage } from '@bite/kit/eventkit/item';
import { describeEvent, eventOutput } from '../event.ts';
import { findEvent } from '../lookup.ts';
import { calendars } from '../places.ts';

export const eventGet = readTool({
  name: 'calendar_event_get',
  description: 'Get an event with its full notes and attendees.',
  input: z.object({ id: z.string(), cursor: z.string().optional() }),
  output: z.object({ event: eventOutput, next_cursor: z.string().optional() }),
  cli: { verb: 'calendar get-event', args: ['id'], examples: ['ID'] },
  core: true,
  untrusted: true,
  async run({ id, cursor }, context) {
    const shelves = await calendars.load(context);
    const event = await findEvent(context, shelves, id);
    const { next_cursor, ...notes } = notesPage(event.notes, cursor);
    return { event: { ...describeEvent(event, shelves, true), ...notes }, next_cursor };
  },
});
