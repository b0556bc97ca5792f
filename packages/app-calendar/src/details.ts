// Loads Temporal.
import { isDateOnly } from '@bite/kit/dates';
import { checkLength, invalid, present } from '@bite/kit/edits';
import type { NativeAlarm } from '@bite/kit/eventkit';
import { MOST_TITLE, textFields } from '@bite/kit/eventkit/item';
import { checkZone, momentIn } from '@bite/kit/zones';
import type { EventInput } from './fields.ts';
import type { EventFields, NativeEvent } from './methods.ts';

const MOST_ALARMS = 20;
const MOST_ALARM_MINUTES = 527_040;

/** Each of the two parameters replaces the alarms of its own kind. */
function toAlarms(input: EventInput, clear: boolean, current: readonly NativeAlarm[]): NativeAlarm[] | undefined {
  const { alarms_minutes, alarm_times } = input;
  if (!alarms_minutes && !alarm_times) return clear ? [] : undefined;
  if (clear) throw invalid('Alarms are both given and in clear.');
  if (alarms_minutes?.some((minutes) => Math.abs(minutes) > MOST_ALARM_MINUTES)) {
    throw invalid('alarms_minutes goes up to a year before the event.');
  }
  if (alarm_times?.some(isDateOnly)) throw invalid('alarm_times needs times of day.');
  const alarms = [
    ...(alarms_minutes?.toSorted((a, b) => b - a).map((minutes) => ({ offset: 0 - Math.round(minutes * 60) })) ??
      current.filter(({ at }) => at === undefined)),
    ...(alarm_times?.map((time) => ({ at: momentIn(time, input.time_zone && checkZone(input.time_zone)) })) ??
      current.filter(({ at }) => at !== undefined)),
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
