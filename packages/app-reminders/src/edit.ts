// From a call's parameters to the fields that EventKit is given. Loads Temporal.
import { isDateOnly, startOf } from '@bite/kit/dates';
import { invalid, present } from '@bite/kit/edits';
import type { NativeAlarm, NativeRule } from '@bite/kit/eventkit';
import { textFields } from '@bite/kit/eventkit/item';
import { inZone } from '@bite/kit/zones';
import { componentsAt, hasTime, momentOf, toDue } from './due.ts';
import type { Components, NativeReminder, ReminderFields } from './methods.ts';
import type { ReminderInput } from './reminder.ts';

type Current = Pick<NativeReminder, 'start' | 'due' | 'alarms' | 'rules'>;

/** Reminders shows no date where start and due disagree in kind, so the start keeps its distance from the due date. */
function startFor(due: Components, current: Current): Components {
  const [next, was, started] = [due, current.due, current.start].map(momentOf);
  if (next === undefined || was === undefined || started === undefined || started >= was) return due;
  const days = inZone(started).toPlainDate().until(inZone(was).toPlainDate()).days;
  return componentsAt(inZone(next).subtract({ days }).epochMilliseconds, hasTime(due), due.time_zone);
}

/** As in Reminders, a due time comes with an alarm at that time, which moves and goes with it. */
function alarmsFor(due: Components, { due: wasDue, alarms = [] }: Current): NativeAlarm[] {
  const atDue = hasTime(due) ? [{ at: momentOf(due) }] : [];
  if (!hasTime(wasDue)) return alarms.length > 0 ? alarms : atDue;
  return alarms.flatMap((alarm) => (alarm.at === momentOf(wasDue) ? atDue : [alarm]));
}

function toAlarms(
  input: ReminderInput,
  clear: boolean,
  due: Components | undefined,
  current: Current,
): NativeAlarm[] | undefined {
  const { alarm_time } = input;
  if (alarm_time === undefined) return clear ? [] : due && alarmsFor(due, current);
  if (isDateOnly(alarm_time)) throw invalid('alarm_time needs a time of day.');
  return [{ at: startOf(alarm_time) }];
}

async function toRules(
  { recurrence }: ReminderInput,
  due: Components | undefined,
  current: Current,
): Promise<NativeRule[] | undefined> {
  if (!recurrence && !current.rules) return undefined;
  const moment = momentOf(due);
  if (moment === undefined) {
    throw invalid('A reminder that repeats needs a due date.', 'Give due, or clear recurrence too.');
  }
  if (!recurrence) return undefined;
  const { checkStart, toRule } = await import('@bite/kit/eventkit/rule');
  const start = inZone(moment, hasTime(due) ? due?.time_zone : undefined);
  const rule = toRule(recurrence, start, current.rules?.[0]);
  checkStart(rule, start, 'due');
  return [rule];
}

export async function toFields(
  input: ReminderInput,
  clear: readonly string[] = [],
  current: Current = {},
): Promise<ReminderFields> {
  const due = clear.includes('due') ? {} : toDue(input, current.due);
  return present({
    ...textFields(input, clear),
    priority: clear.includes('priority') ? 0 : input.priority,
    completed: input.completed,
    due,
    start: due && startFor(due, current),
    alarms: toAlarms(input, clear.includes('alarms'), due, current),
    rules: clear.includes('recurrence') ? [] : await toRules(input, due ?? current.due, current),
  });
}
