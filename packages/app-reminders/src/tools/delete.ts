import { BiteError, writeTool, z } from '@bite/host';
import { createReminder, deleteReminder, type ReminderFields } from '../methods.ts';
import { lists } from '../places.ts';
import { checkUnchanged, findReminder, lookUp, stateOf, UNREACHABLE } from '../reminder.ts';

export const remove = writeTool({
  name: 'reminders_delete',
  description: 'Delete a reminder.',
  effect: 'destroy',
  changes: 'apple',
  checkWith: 'reminders_search',
  input: z.object({ id: z.string() }),
  output: z.object({ deleted: z.boolean(), id: z.string() }),
  cli: { args: ['id'], examples: ['ID --yes'] },
  core: true,
  untrusted: true,
  async plan({ id }, context) {
    const [shelves, { describeReminder }] = await Promise.all([lists.load(context), import('../due.ts')]);
    const reminder = await findReminder(context, shelves, id);
    return {
      data: reminder,
      summary: `Delete the reminder "${reminder.title}"`,
      preview: { would_delete: describeReminder(reminder, shelves) },
      places: [shelves.writable(reminder.calendar_id)],
    };
  },
  async commit(reminder, context) {
    const { id } = reminder;
    const shelves = await lists.load(context);
    await checkUnchanged(context, shelves, reminder);
    await context.call(deleteReminder, { id });
    if (await lookUp(context, shelves, id)) {
      throw new BiteError('save_failed', 'Reminders reported no error, but the reminder is still there.');
    }
    return { deleted: true, id };
  },
  undo: {
    plan: ({ data }) => ({
      data: stateOf(data),
      summary: `Create the reminder "${data.title}" again`,
      losses: [UNREACHABLE],
    }),
    async commit(fields: ReminderFields, context) {
      (await lists.load(context)).writable(fields.calendar_id);
      return { id: (await context.call(createReminder, { fields })).reminder.id };
    },
  },
});
