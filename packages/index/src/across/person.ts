import { readTool, z } from '@bite/host';
import { coverageShape } from '../shapes.ts';
import { chatRow, eventRow, mailRow, noteRow, textRow } from './shapes.ts';

/** A list is absent, not empty, where its app could not be read. */
const output = z.object({
  contact: z.looseObject({ id: z.string(), name: z.string() }).optional(),
  mail: z.array(mailRow).optional(),
  chats: z.array(chatRow).optional(),
  /** The end of the newest chat with them alone. */
  messages: z.array(textRow).optional(),
  meetings: z.array(eventRow).optional(),
  notes: z.array(noteRow).optional(),
  coverage: z.array(coverageShape),
  note: z.string().optional(),
});

export type Dossier = z.input<typeof output>;

export const person = readTool({
  name: 'person',
  description: "One person's card and their recent mail, texts, meetings and notes.",
  input: z.object({
    query: z.string().trim().min(1).max(200).describe('Name, address or number'),
    limit: z.int().min(1).max(25).default(5),
  }),
  output,
  core: true,
  untrusted: true,
  cli: { verb: 'person', args: ['query'], examples: ['"Priya Natarajan"', '"(415) 555-0110" --limit 10'] },
  run: async ({ query, limit }, context) => (await import('./gather-person.ts')).gatherPerson(query, limit, context),
});
