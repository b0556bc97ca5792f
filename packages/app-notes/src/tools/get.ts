import { readTool, z } from '@bite/host';
import { fullNote } from '../shapes.ts';

export const get = readTool({
  name: 'notes_get',
  description: 'Read a note, paged. format markdown leaves out the HTML copy (body).',
  core: true,
  untrusted: true,
  input: z.object({
    id: z.string(),
    format: z.enum(['both', 'markdown', 'html']).default('both'),
    cursor: z.string().optional(),
  }),
  output: z.object({ note: fullNote, truncated: z.boolean().optional(), next_cursor: z.string().optional() }),
  cli: { args: ['id'], examples: ['ID --format markdown'] },
  run: async (input, context) => (await import('../get-note.ts')).getNote(input, context),
});
