import { writeTool, z } from '@bite/host';
import { parseRecurrenceFlag } from '@bite/kit/eventkit/recurrence';
import { createReminder, deleteReminder, type NativeReminder } from '../methods.ts';
import { lists, namedList } from '../places.ts';
import { checkUnchanged, reminderInput, reminderOutput, UNREACHABLE } from '../reminder.ts';

export const create = writeTool({
  name: 'reminders_create',
  description: 'Create a reminder. A date-only due stays a date; a due time gets an alarm.',
  effect: 'create',
  changes: 'apple',
  checkWith: 'reminders_search',
  input: z.object({ title: z.string(), ...reminderInput.shape }),
  output: z.object({ reminder: reminderOutput }),
  cli: {
    args: ['title'],
    parse: { recurrence: parseRecurrenceFlag },
    examples: ['"Water the plants" --due "tomorrow 9am"', '"Pay the rent" --due 2030-06-01 --recurrence monthly'],
  },
  core: true,
  async plan(input, context) {
    const [{ toFields }, { describeReminder }] = await Promise.all([import('../edit.ts'), import('../due.ts')]);
    const named = await toFields(input);
    const shelves = await lists.load(context);
    const shelf = shelves.writable(namedList(shelves, input));
    const fields = { ...named, calendar_id: shelf.id };
    const draft = describeReminder({ id: '', title: '', priority: 0, completed: false, ...fields }, shelves);
    return {
      data: fields,
      summary: `Create the reminder "${input.title}" in ${shelf.name}`,
      preview: { would_create: { ...draft, id: undefined } },
      places: [shelf],
    };
  },
  async commit(fields, context) {
    const [shelves, { describeReminder }] = await Promise.all([lists.load(context), import('../due.ts')]);
    const { reminder } = await context.call(createReminder, { fields });
    context.keep(reminder);
    return { reminder: describeReminder(reminder, shelves) };
  },
  undo: {
    async plan({ kept }, context) {
      const made = kept as NativeReminder;
      await checkUnchanged(context, await lists.load(context), made);
      return { data: made, summary: `Delete the reminder "${made.title}"`, losses: [`If added since: ${UNREACHABLE}`] };
    },
    async commit(made: NativeReminder, context) {
      await checkUnchanged(context, await lists.load(context), made);
      await context.call(deleteReminder, { id: made.id });
    },
  },
});
