import { dateInput, readTool, z } from '@bite/host';
import { coverageShape } from '../shapes.ts';

const input = z.object({
  query: z.string().optional().describe('Words are ANDed. Also "a phrase", -word, a OR b, prefix*.'),
  app: z.string().optional(),
  account: z.string().optional(),
  container: z.string().optional().describe('A mailbox, calendar, list, folder or chat.'),
  mailbox: z.string().optional(),
  person: z.string().max(200).optional().describe("A name, address or number; covers all of that contact's."),
  subject: z.string().max(1000).optional(),
  body: z.string().max(1000).optional(),
  since: dateInput.optional(),
  until: dateInput.optional(),
  unread: z.boolean().optional(),
  flagged: z.boolean().optional(),
  junk: z.boolean().optional(),
  completed: z.boolean().optional(),
  sort: z.enum(['relevance', 'newest']).optional(),
  limit: z.int().min(1).max(200).default(20),
  cursor: z.string().optional(),
});

const hit = z.object({
  app: z.string(),
  id: z.string(),
  account: z.string().optional(),
  container: z.string().optional(),
  title: z.string().optional(),
  snippet: z.string().optional(),
  participants: z.array(z.string()).optional(),
  date: z.string().optional(),
  start_ms: z.number().optional(),
  updated_ms: z.number().optional(),
  read: z.boolean().optional(),
  flagged: z.boolean().optional(),
  junk: z.boolean().optional(),
  completed: z.boolean().optional(),
  score: z.number().optional(),
  open: z.object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()) }),
});

const output = z.object({
  hits: z.array(hit),
  total: z.int().optional(),
  truncated: z.boolean(),
  next_cursor: z.string().optional(),
  coverage: z.array(coverageShape),
  note: z.string().optional(),
});

export type SearchInput = z.output<typeof input>;
export type SearchHit = z.input<typeof hit>;
export type SearchResult = z.input<typeof output>;

export const search = readTool({
  name: 'search',
  description:
    'Ranked full-text search of Mail, Messages, Notes, Calendar, Reminders and Contacts at once. ' +
    "A hit's open is the call that reads it; coverage says what could not be searched.",
  input,
  output,
  core: true,
  untrusted: true,
  cli: {
    verb: 'search',
    args: ['query'],
    examples: ['invoice', '\'roof "next week" -newsletter\' --sort newest', 'contract --person Anna --app mail'],
    columns: ['app', 'date', 'title', 'snippet', 'id'],
  },
  run: async (asked, context) => (await import('../search/answer.ts')).answer(asked, context),
});
