import { dateInput, z } from '@bite/host';
import { endOf, startOf } from '@bite/kit/dates';
import { present } from '@bite/kit/edits';
import { itemState } from '@bite/kit/eventkit/item';
import { recurrenceInput } from '@bite/kit/eventkit/recurrence';
import { availability, type EventFields, type NativeEvent } from './methods.ts';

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
