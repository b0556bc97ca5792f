import { dateInput, readTool, z } from '@bite/host';
import { coverageShape } from '../shapes.ts';
import { chatRow, eventRow, mailRow, reminderRow } from './shapes.ts';

/** A list is absent, not empty, where its app could not be read. */
const output = z.object({
  date: z.string(),
  now: z.string(),
  time_zone: z.string(),
  events: z.array(eventRow).optional(),
  due: z.array(reminderRow).optional(),
  overdue: z.array(reminderRow).optional(),
  unread_mail: z.array(mailRow.omit({ snippet: true })).optional(),
  unread_chats: z.array(chatRow).optional(),
  truncated: z.boolean(),
  /** For each list that was cut, at least how many rows it lacks. */
  left_out: z.record(z.string(), z.int()).optional(),
  coverage: z.array(coverageShape),
});

export type Brief = z.input<typeof output>;

export const brief = readTool({
  name: 'brief',
  description: 'A day in one call: time, events, due and overdue reminders, unread mail from people, unread chats.',
  input: z.object({ date: dateInput.optional() }),
  output,
  core: true,
  untrusted: true,
  cli: { verb: 'brief', args: ['date'], examples: ['', 'tomorrow'] },
  run: async ({ date }, context) => (await import('./gather-day.ts')).gatherDay(date, context),
});
