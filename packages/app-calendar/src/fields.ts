import { dateInput, z } from '@bite/host';
import { endOf, startOf } from '@bite/kit/dates';
import { checkLength, invalid, present } from '@bite/kit/edits';
import type { NativeAlarm } from '@bite/kit/eventkit';
import { itemState, MOST_TITLE, textFields } from '@bite/kit/eventkit/item';
import { recurrenceInput } from '@bite/kit/eventkit/recurrence';
import { availability, type EventFields, type NativeEvent } from './methods.ts';

const MOST_ALARMS = 20;
const MOST_ALARM_MINUTES = 527_040;

/** The parameters that a create and an update share. */
export const eventInput = z.object({
  end: dateInput.optional(),
  duration_minutes: z.int().min(0).optional(),
  all_day: z.boolean().optional(),
  time_zone: z.string().optional(),
  calendar_id: z.string().optional().describe('Name or id'),
  location: z.string().optional(),
  notes: z.string().optional(),
  url: z.string().optional(),
  availability: availability.optional(),
  alarms_minutes: z.array(z.number()).optional(),
  alarm_times: z.array(dateInput).optional(),
  recurrence: recurrenceInput.optional(),
});
export type EventInput = z.output<typeof eventInput> & { title?: string; start?: string };

/** Each of the two parameters replaces the alarms of its own kind. */
function toAlarms(input: EventInput, clear: boolean, current: readonly NativeAlarm[]): NativeAlarm[] | undefined {
  const { alarms_minutes, alarm_times } = input;
  if (!alarms_minutes && !alarm_times) return clear ? [] : undefined;
  if (clear) throw invalid('Alarms are both given and in clear.');
  if (alarms_minutes?.some((minutes) => Math.abs(minutes) > MOST_ALARM_MINUTES)) {
    throw invalid('alarms_minutes goes up to a year before the event.');
  }
  const alarms = [
    ...(alarms_minutes?.toSorted((a, b) => b - a).map((minutes) => ({ offset: 0 - Math.round(minutes * 60) })) ??
      current.filter(({ at }) => at === undefined)),
    ...(alarm_times?.map((time) => ({ at: startOf(time) })) ?? current.filter(({ at }) => at !== undefined)),
  ];
  if (alarms.length > MOST_ALARMS) throw invalid(`An event takes at most ${MOST_ALARMS} alarms.`);
  return alarms;
}

/** The fields that have nothing to do with when an event is, or in which calendar. */
export function detailFields(input: EventInput, clear: readonly string[] = [], current?: NativeEvent): EventFields {
  checkLength('location', input.location, MOST_TITLE);
  return present({
    ...textFields(input, clear),
    location: clear.includes('location') ? '' : input.location,
    availability: input.availability,
    alarms: toAlarms(input, clear.includes('alarms'), current?.alarms ?? []),
  });
}

export const whenOf = ({ start, end, time_zone, days }: NativeEvent): Pick<EventFields, 'times' | 'days'> =>
  days ? { days } : { times: present({ start, end, time_zone }) };

/** The fields that would make the event again. */
export const stateOf = (event: NativeEvent): EventFields =>
  present({ ...itemState(event), ...whenOf(event), location: event.location ?? '', availability: event.availability });

/** The event as it would be with these fields saved. */
export function withFields(event: NativeEvent, fields: EventFields): NativeEvent {
  const { times, days, ...details } = fields;
  const when = days
    ? { days, start: startOf(days.first), end: endOf(days.last), time_zone: undefined }
    : times && { days: undefined, time_zone: undefined, ...times };
  return { ...event, ...details, ...when };
}
