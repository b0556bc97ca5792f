import { z } from '@bite/host';
import { resolver } from '@bite/kit/eventkit/places';
import { listCalendars } from './methods.ts';

export const calendars = resolver('calendar', listCalendars);

export const settings = z.object({
  default_calendar: z.string().optional().describe('The calendar for a create or a search that names none.'),
});
