import { z } from '@bite/host';
import { formatDay, formatTime } from '@bite/kit/dates';
import { notesInList, notesOutput } from '@bite/kit/eventkit/item';
import type { Shelves } from '@bite/kit/eventkit/places';
import { describeRule, recurrenceOutput, utcStamp } from '@bite/kit/eventkit/recurrence';
import type { NativeEvent, Participant } from './methods.ts';

const ATTENDEES_IN_LIST = 10;
const MOST_ATTENDEES = 300;

const text = z.string().optional();

const attendee = z.object({
  name: text,
  email: text,
  status: z.string(),
  optional: z.boolean().optional(),
  me: z.boolean().optional(),
});

export const eventOutput = z.object({
  id: z.string(),
  calendar_id: z.string(),
  calendar: z.string(),
  title: z.string(),
  start: z.string(),
  end: z.string(),
  all_day: z.boolean(),
  time_zone: text,
  location: text,
  ...notesOutput,
  url: text,
  status: text,
  availability: text,
  recurrence: recurrenceOutput.optional(),
  detached: z.boolean().optional(),
  alarms_minutes: z.array(z.number()).optional(),
  alarm_times: z.array(z.string()).optional(),
  organizer: text,
  organizer_email: text,
  my_status: text,
  attendees: z.array(attendee).optional(),
  attendee_count: z.number().optional(),
  created: text,
  modified: text,
});
export type Event = z.output<typeof eventOutput>;

export const COLUMNS = ['start', 'end', 'title', 'calendar', 'id'];

/** An occurrence that was changed by itself has an identifier of its own, which begins with its series'. */
export const seriesId = (event: Pick<NativeEvent, 'id'>): string => event.id.replace(/\/RID=.*/, '');

/** An occurrence is named by its series and its original slot, so it keeps its id when it moves. */
export function eventId(event: Pick<NativeEvent, 'id' | 'occurrence' | 'days'>): string {
  const { id, occurrence, days } = event;
  if (occurrence === undefined) return id;
  return `${seriesId(event)}::${days ? formatDay(occurrence).replaceAll('-', '') : utcStamp(occurrence)}`;
}

export const addressOf = ({ url }: Participant): string | undefined =>
  /^mailto:/i.test(url) ? url.slice('mailto:'.length).replaceAll('%2B', '+').replaceAll('%40', '@') : undefined;

export const myStatus = (event: NativeEvent): string | undefined => event.attendees?.find(({ me }) => me)?.status;

/** An all-day event takes up its days only if it says so, as a holiday away does. */
export function isBusy(event: NativeEvent): boolean {
  if (event.status === 'canceled' || myStatus(event) === 'declined') return false;
  return event.days ? ['busy', 'unavailable'].includes(event.availability ?? '') : event.availability !== 'free';
}

export const describeWhen = ({ start, end, days }: NativeEvent): { start: string; end: string } =>
  days ? { start: days.first, end: days.last } : { start: formatTime(start), end: formatTime(end) };

const unlessEmpty = <T>(items: T[] | undefined): T[] | undefined => (items?.length ? items : undefined);

/** Long notes are cut. So are long guest lists, unless `detail` says that the event is shown by itself. */
export function describeEvent(event: NativeEvent, shelves: Shelves, detail: boolean = false): Event {
  const { alarms, attendees = [], organizer, rules } = event;
  const shown = attendees.slice(0, detail ? MOST_ATTENDEES : ATTENDEES_IN_LIST);
  return {
    id: eventId(event),
    calendar_id: event.calendar_id,
    calendar: shelves.named(event.calendar_id).name,
    title: event.title,
    ...describeWhen(event),
    all_day: event.days !== undefined,
    time_zone: event.days ? undefined : event.time_zone,
    location: event.location || undefined,
    ...notesInList(event.notes),
    url: event.url || undefined,
    status: event.status === 'confirmed' ? undefined : event.status,
    availability: event.availability,
    recurrence: rules?.[0] && describeRule(rules[0]),
    detached: event.detached,
    alarms_minutes: unlessEmpty(alarms?.flatMap(({ offset }) => (offset === undefined ? [] : [0 - offset / 60]))),
    alarm_times: unlessEmpty(alarms?.flatMap(({ at }) => (at === undefined ? [] : [formatTime(at)]))),
    organizer: organizer && (organizer.name ?? addressOf(organizer)),
    organizer_email: organizer && addressOf(organizer),
    my_status: myStatus(event),
    attendees: unlessEmpty(
      shown.map((one) => ({
        name: one.name,
        email: addressOf(one),
        status: one.status,
        optional: one.optional,
        me: one.me,
      })),
    ),
    attendee_count: attendees.length > shown.length ? attendees.length : undefined,
    created: event.created === undefined ? undefined : formatTime(event.created),
    modified: event.modified === undefined ? undefined : formatTime(event.modified),
  };
}
