import { isDeepStrictEqual } from 'node:util';
import { BiteError, dateInput, type ReadContext, z } from '@bite/host';
import { changedSince, present } from '@bite/kit/edits';
import { itemState, notesOutput } from '@bite/kit/eventkit/item';
import type { Shelves } from '@bite/kit/eventkit/places';
import { recurrenceInput, recurrenceOutput } from '@bite/kit/eventkit/recurrence';
import { getReminder, type NativeReminder, type ReminderFields } from './methods.ts';
import { listInput } from './places.ts';

const text = z.string().optional();

/** The parameters that a create and an update share. */
export const reminderInput = listInput.extend({
  notes: text,
  url: text,
  priority: z.int().min(0).max(9).optional().describe('1 high, 5 medium, 9 low, 0 none'),
  due: dateInput.optional(),
  due_has_time: z.boolean().optional(),
  alarm_time: dateInput.optional(),
  recurrence: recurrenceInput.optional(),
});
export type ReminderInput = z.output<typeof reminderInput> & { title?: string; completed?: boolean };

export const reminderOutput = z.object({
  id: z.string(),
  list_id: z.string(),
  list: z.string(),
  title: z.string(),
  completed: z.boolean(),
  priority: z.number(),
  ...notesOutput,
  url: text,
  due: text,
  due_has_time: z.boolean().optional(),
  overdue: z.boolean().optional(),
  completed_at: text,
  alarms: z.array(z.string()).optional(),
  recurrence: recurrenceOutput.optional(),
});
export type Reminder = z.output<typeof reminderOutput>;

/** What EventKit can neither read nor write, so that a reminder made again is without it. */
export const UNREACHABLE = 'Any tags, subtasks, flag, images and location alarms.';

/** The fields that would make the reminder again. */
export function stateOf(reminder: NativeReminder): ReminderFields {
  const { start = {}, due = {}, priority, completed, completed_at } = reminder;
  return present({ ...itemState(reminder), start, due, priority, completed, completed_at });
}

export async function lookUp(context: ReadContext, shelves: Shelves, id: string): Promise<NativeReminder | undefined> {
  const { reminder } = await context.call(getReminder, { id });
  return reminder && shelves.has(reminder.calendar_id) ? reminder : undefined;
}

export async function findReminder(context: ReadContext, shelves: Shelves, id: string): Promise<NativeReminder> {
  const reminder = await lookUp(context, shelves, id);
  if (reminder) return reminder;
  throw new BiteError('not_found', `There is no reminder with the id "${id}".`, {
    fix: 'Find it with reminders_search.',
  });
}

/** Throws `conflict` if the reminder is no longer what it was. */
export async function checkUnchanged(context: ReadContext, shelves: Shelves, was: NativeReminder): Promise<void> {
  const now = await lookUp(context, shelves, was.id);
  if (!now || !isDeepStrictEqual(stateOf(now), stateOf(was))) throw changedSince('The reminder');
}
