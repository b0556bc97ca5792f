import { z } from '@bite/host';

export const settings = z.object({
  auto_refresh_hours: z
    .number()
    .min(0)
    .default(24)
    .describe('How old the index of a scripted app may get before a read crawls it again; 0 for never.'),
});
