import { readTool, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { formatTime } from '@bite/kit/dates';
import { filterInput, filterOf } from '../inputs.ts';
import { listing } from '../listing.ts';
import { listingFields } from '../outputs.ts';

const sender = z.object({
  address: z.string(),
  name: z.string().optional(),
  count: z.int(),
  unread: z.int(),
  latest: z.string(),
});

export const senders = readTool({
  name: 'mail_senders',
  description: 'Count matching mail by sender, most first.',
  untrusted: true,
  input: filterInput.extend({
    limit: z.int().min(1).max(200).default(20),
    cursor: z.string().optional(),
    force_live: z.boolean().optional(),
  }),
  output: z.object({
    senders: z.array(sender).optional(),
    count: z.int().optional().describe('Messages from all senders, listed or not.'),
    truncated: z.boolean().optional(),
    next_cursor: z.string().optional(),
    ...listingFields,
  }),
  cli: { examples: ['--mailbox inbox --newsletter'], columns: ['count', 'unread', 'address', 'name', 'latest'] },
  run: (input, context) =>
    listing({ tool: 'mail_senders', forceLive: input.force_live }, context, async (reader) => {
      const all = await reader.senders(await filterOf(reader.places, input));
      const start = input.cursor === undefined ? 0 : decodeCursor(input.cursor, z.int().min(0));
      const end = start + input.limit;
      return {
        senders: all.slice(start, end).map((one) => ({ ...one, latest: formatTime(one.latest) })),
        count: all.reduce((total, { count }) => total + count, 0),
        truncated: end < all.length,
        next_cursor: end < all.length ? encodeCursor(end) : undefined,
      };
    }),
});
