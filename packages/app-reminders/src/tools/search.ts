import { readTool, z } from '@bite/host';
import { addDays, endOf, formatDay, startOf } from '@bite/kit/dates';
import { notesPage } from '@bite/kit/eventkit/item';
import { fold } from '@bite/kit/fold';
import { pageOf } from '@bite/kit/page';
import { listReminders } from '../methods.ts';
import { listInput, lists, namedList } from '../places.ts';
import { findReminder, reminderOutput } from '../reminder.ts';

const UNDATED = Number.MAX_SAFE_INTEGER;

export const search = readTool({
  name: 'reminders_search',
  description: 'List reminders by due date, undated last. due_within_days includes overdue ones; 0 is today.',
  input: listInput.extend({
    text: z.string().optional(),
    completed: z.boolean().optional(),
    due_within_days: z.int().min(0).max(36_600).optional(),
    id: z.string().optional().describe('Only this one, with its full notes'),
    limit: z.int().min(1).max(500).default(100),
    cursor: z.string().optional(),
  }),
  output: z.object({
    reminders: z.array(reminderOutput),
    truncated: z.boolean(),
    next_cursor: z.string().optional(),
  }),
  cli: {
    examples: ['--due-within-days 0 --completed false', '--list Groceries'],
    columns: ['title', 'due', 'completed', 'list', 'id'],
  },
  core: true,
  untrusted: true,
  async run(input, context) {
    const [shelves, { describeReminder, momentOf }] = await Promise.all([lists.load(context), import('../due.ts')]);
    if (input.id !== undefined) {
      const reminder = await findReminder(context, shelves, input.id);
      const { next_cursor, ...notes } = notesPage(reminder.notes, input.cursor);
      return { reminders: [{ ...describeReminder(reminder, shelves), ...notes }], truncated: false, next_cursor };
    }
    const list = namedList(shelves, input);
    const { completed, due_within_days } = input;
    const { reminders } = await context.call(listReminders, { calendar_ids: list ? [list] : shelves.ids, completed });

    const text = fold(input.text?.trim() ?? '');
    const today = formatDay(Date.now());
    const [dawn, horizon] = [startOf(today), endOf(addDays(today, due_within_days ?? 0))];
    const found = reminders
      .filter(({ title, notes = '' }) => !text || fold(title).includes(text) || fold(notes).includes(text))
      .map((item) => ({
        item,
        rank: momentOf(item.due) ?? UNDATED,
        key: `${Number(item.completed)} ${item.created ?? 0} ${item.id}`,
      }))
      // What was due before today and is done is not overdue.
      .filter(
        ({ item, rank }) => due_within_days === undefined || (rank <= horizon && (rank >= dawn || !item.completed)),
      );
    const { items, ...more } = pageOf(found, input);
    return { reminders: items.map((reminder) => describeReminder(reminder, shelves)), ...more };
  },
});
