import { z } from '@bite/host';

/** `live` is level with the app now; `crawled` is as fresh as `as_of`. */
export const coverageShape = z.object({
  app: z.string(),
  state: z.enum(['live', 'crawled', 'indexing', 'stale', 'forgotten', 'unavailable']),
  as_of: z.string().optional(),
  missing: z.string().optional(),
  fix: z.string().optional(),
});
