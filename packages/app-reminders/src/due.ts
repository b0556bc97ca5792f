// Due dates, and all that shows or changes them. Loads Temporal: reach this module by `await import()`.
import { localZone } from '@bite/host';
import { formatDay, formatTime, isDateOnly, startOf } from '@bite/kit/dates';
import { invalid } from '@bite/kit/edits';
import { notesInList } from '@bite/kit/eventkit/item';
import type { Shelves } from '@bite/kit/eventkit/places';
import { describeRule } from '@bite/kit/eventkit/recurrence';
import { inZone, momentIn } from '@bite/kit/zones';
import type { Components, NativeReminder } from './methods.ts';
import type { Reminder, ReminderInput } from './reminder.ts';

export const hasTime = (due: Components | undefined): boolean => due?.hour !== undefined;

/** A date alone begins at local midnight, whatever zone it was written in. */
export function momentOf(due: Components | undefined): number | undefined {
  if (due?.year === undefined) return undefined;
  const { year, month = 1, day = 1, hour = 0, minute = 0, second = 0, time_zone } = due;
  const clock = new Date(Date.UTC(year, month - 1, day, hour, minute, second)).toISOString().slice(0, -1);
  return momentIn(clock, hasTime(due) && time_zone !== localZone() ? time_zone : undefined);
}

export function componentsAt(time: number, withTime: boolean, time_zone: string = localZone()): Components {
  const { year, month, day, hour, minute, second } = inZone(time, withTime ? time_zone : undefined);
  return withTime ? { year, month, day, hour, minute, second, time_zone } : { year, month, day };
}

/** The due date that a call asks for, or undefined if it names none. */
export function toDue({ due, due_has_time }: ReminderInput, current?: Components): Components | undefined {
  const was = momentOf(current);
  if (due === undefined && (due_has_time === undefined || due_has_time === hasTime(current))) return undefined;
  const iso = due ?? (was === undefined ? undefined : formatDay(was));
  if (iso === undefined || (isDateOnly(iso) && due_has_time && !hasTime(current))) {
    throw invalid('due_has_time is true, but due has no time of day.');
  }
  if (!(due_has_time ?? !isDateOnly(iso))) return componentsAt(startOf(iso.slice(0, 'YYYY-MM-DD'.length)), false);
  const time = isDateOnly(iso)
    ? `${iso}T${inZone(was ?? 0)
        .toPlainTime()
        .toString()}`
    : iso;
  return componentsAt(startOf(time), true, current?.time_zone);
}

/** A reminder for a day is overdue once that day is over. */
export function isOverdue({ due, completed }: NativeReminder, now: number): boolean {
  const moment = momentOf(due);
  return !completed && moment !== undefined && moment < (hasTime(due) ? now : startOf(formatDay(now)));
}

export function describeReminder(reminder: NativeReminder, shelves: Shelves): Reminder {
  const { id, calendar_id, title, completed, priority, completed_at, rules } = reminder;
  const due = momentOf(reminder.due);
  const timed = hasTime(reminder.due);
  const alarms = (reminder.alarms ?? [])
    .flatMap(({ at, offset = 0 }) => at ?? (due === undefined ? [] : due + offset * 1000))
    .sort((a, b) => a - b);
  return {
    id,
    list_id: calendar_id,
    list: shelves.named(calendar_id).name,
    title,
    completed,
    priority,
    ...notesInList(reminder.notes),
    url: reminder.url || undefined,
    ...(due !== undefined && { due: timed ? formatTime(due) : formatDay(due), due_has_time: timed }),
    overdue: isOverdue(reminder, Date.now()) || undefined,
    completed_at: completed_at === undefined ? undefined : formatTime(completed_at),
    alarms: alarms.length > 0 ? alarms.map(formatTime) : undefined,
    recurrence: rules?.[0] && describeRule(rules[0]),
  };
}
