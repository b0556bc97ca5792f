import { dateInput, readTool, z } from '@bite/host';
import { noteSummary } from '../shapes.ts';

export const search = readTool({
  name: 'notes_search',
  description: 'Find notes with all the words or "phrases" of text, title matches first. Without text, the newest.',
  core: true,
  untrusted: true,
  input: z.object({
    text: z.string().max(1000).optional(),
    folder: z.string().optional(),
    account: z.string().optional(),
    since: dateInput.optional(),
    until: dateInput.optional(),
    include_deleted: z.boolean().optional(),
    limit: z.int().min(1).max(200).default(25),
    cursor: z.string().optional(),
  }),
  output: z.object({
    notes: z.array(noteSummary.extend({ snippet: z.string().optional() })),
    truncated: z.boolean(),
    next_cursor: z.string().optional(),
    incomplete: z.string().optional(),
  }),
  cli: {
    examples: ['--text "packing list"', '--folder Work --since "2030-05-01"'],
    columns: ['title', 'folder', 'updated', 'snippet', 'id'],
  },
  run: async (input, context) => (await import('../search.ts')).searchNotes(input, context),
});
