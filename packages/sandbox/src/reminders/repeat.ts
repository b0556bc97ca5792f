import type { NativeReminder } from '@bite/app-reminders/methods';
import { localZone } from '@bite/host';
import { restOf } from '@bite/kit/eventkit/rule';
import { slotsOf } from '@bite/kit/eventkit/slots';
import { inZone, Temporal } from '@bite/kit/zones';
import { dayComponents } from './state.ts';

/** What a repeating reminder becomes when it is completed: open again, on its next date, if it has one. */
export function following(reminder: NativeReminder): NativeReminder | undefined {
  const { due: was = {}, rules: [rule] = [], alarms } = reminder;
  if (!rule) return undefined;
  const { year = 1, month = 1, day = 1, hour, minute, time_zone: timeZone = localZone() } = was;
  const start = Temporal.ZonedDateTime.from({ year, month, day, hour, minute, timeZone });
  const from = start.epochMilliseconds;
  const [next] = slotsOf(rule, start, from + 60_000, start.add({ years: rule.interval + 1 }).epochMilliseconds);
  if (next === undefined) return undefined;
  const due = { ...was, ...dayComponents(inZone(next, timeZone).toPlainDate().toString()) };
  return {
    ...reminder,
    completed: false,
    completed_at: undefined,
    start: due,
    due,
    rules: [restOf(rule, start, next)],
    alarms: alarms?.map((alarm) => (alarm.at === undefined ? alarm : { at: alarm.at + next - from })),
  };
}
