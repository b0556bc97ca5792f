import { z } from '@bite/host';

export const settings = z.object({
  default_calendar: z.string().optional().describe('The calendar for a create or a search that names none.'),
});
