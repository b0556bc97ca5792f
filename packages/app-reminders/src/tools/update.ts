import { writeTool, z } from '@bite/host';
import { checkEdit, differing } from '@bite/kit/edits';
import { parseRecurrenceFlag } from '@bite/kit/eventkit/recurrence';
import type { NativeReminder } from '../methods.ts';
import { lists, namedList } from '../places.ts';
import { checkUnchanged, findReminder, reminderInput, reminderOutput, stateOf, UNREACHABLE } from '../reminder.ts';
import { saveUpdate, type Update } from '../save.ts';

const COPY_WARNING = `Between accounts Reminders may need a copy and a delete, which gives a new id and loses: ${UNREACHABLE}`;

export const update = writeTool({
  name: 'reminders_update',
  description: 'Change, complete or move a reminder; what is not named stays. A move between accounts needs confirm.',
  effect: 'update',
  changes: 'apple',
  checkWith: 'reminders_search',
  input: z.object({
    id: z.string(),
    title: z.string().optional(),
    completed: z.boolean().optional(),
    ...reminderInput.shape,
    clear: z.array(z.enum(['notes', 'url', 'priority', 'due', 'alarms', 'recurrence'])).optional(),
  }),
  output: z.object({ reminder: reminderOutput }),
  cli: {
    args: ['id'],
    parse: { recurrence: parseRecurrenceFlag },
    examples: ['ID --completed', 'ID --due friday --list Home', 'ID --clear due'],
  },
  core: true,
  untrusted: true,
  async plan({ id, clear = [], ...named }, context) {
    checkEdit({ ...named, alarms: named.alarm_time }, clear);
    const [{ toFields }, { describeReminder }] = await Promise.all([import('../edit.ts'), import('../due.ts')]);
    const shelves = await lists.load(context);
    const before = await findReminder(context, shelves, id);
    const from = shelves.writable(before.calendar_id);
    const to = shelves.writable(namedList(shelves, named) ?? from.id);
    const fields = differing({ ...(await toFields(named, clear, before)), calendar_id: to.id }, stateOf(before));
    const mayCopy = from.parent.id !== to.parent.id;
    return {
      data: { before, fields, mayCopy },
      summary: `${fields.completed ? 'Complete' : 'Change'} the reminder "${before.title}"`,
      preview: {
        before: describeReminder(before, shelves),
        after: describeReminder({ ...before, ...fields }, shelves),
        warning: mayCopy ? COPY_WARNING : undefined,
      },
      places: [from, to],
      needsConfirm: mayCopy,
    };
  },
  async commit(data, context) {
    const [shelves, { describeReminder }] = await Promise.all([lists.load(context), import('../due.ts')]);
    const saved = await saveUpdate(data, shelves, context);
    context.keep(saved);
    return { reminder: describeReminder(saved, shelves) };
  },
  undo: {
    async plan({ data: { before, fields, mayCopy }, kept }, context) {
      const saved = kept as NativeReminder;
      await checkUnchanged(context, await lists.load(context), saved);
      // Completing one that repeats moves it on, and leaves a completed copy behind.
      const movedOn = fields.completed === true && !saved.completed;
      return {
        data: { before: saved, fields: differing(stateOf(before), stateOf(saved)), mayCopy },
        summary: `Change the reminder "${before.title}" back`,
        losses: [
          ...(movedOn ? ['The completed copy that Reminders made stays.'] : []),
          ...(mayCopy ? [UNREACHABLE] : []),
        ],
      };
    },
    async commit(data: Update, context) {
      return { id: (await saveUpdate(data, await lists.load(context), context)).id };
    },
  },
});
