import { readTool, z } from '@bite/host';
import { filterOf, searchInput } from '../inputs.ts';
import { listing } from '../listing.ts';
import { listingFields, messageSummary, summarize } from '../outputs.ts';

export const messagesSearch = readTool({
  name: 'mail_messages_search',
  description: 'Find mail, newest first. Without mailbox (a name or role): all but Trash and Junk.',
  core: true,
  untrusted: true,
  input: searchInput.extend({
    limit: z.int().min(1).max(200).default(20),
    cursor: z.string().optional(),
    skip_count: z.boolean().optional().describe('false: always count'),
    max_scan: z.int().min(1).max(2000).default(400),
    force_live: z.boolean().optional(),
  }),
  output: z.object({
    messages: z.array(messageSummary).optional(),
    source: z.enum(['store', 'index', 'live']).optional(),
    count: z.int().optional(),
    truncated: z.boolean().optional(),
    next_cursor: z.string().optional(),
    scanned: z.int().optional(),
    bodies_missing: z.int().optional().describe('How many bodies could not be searched.'),
    note: z.string().optional(),
    ...listingFields,
  }),
  cli: {
    verb: 'mail search',
    examples: ['--mailbox INBOX --unread --limit 10', '--attachment-type pdf --since 2030-01-01', '--awaiting-reply'],
    columns: ['id', 'date', 'from', 'subject', 'mailbox'],
  },
  run: (input, context) =>
    listing({ tool: 'mail_messages_search', forceLive: input.force_live }, context, async (reader) => {
      const { messages, nextCursor, bodiesMissing, ...facts } = await reader.search(
        await filterOf(reader.places, input),
        {
          limit: input.limit,
          cursor: input.cursor,
          maxScan: input.max_scan,
          count: input.skip_count === undefined ? undefined : !input.skip_count,
          forceLive: input.force_live,
        },
      );
      return {
        messages: messages.map(summarize),
        ...facts,
        next_cursor: nextCursor,
        bodies_missing: bodiesMissing || undefined,
      };
    }),
});
