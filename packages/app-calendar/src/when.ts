// When an event is, from what a call names and what the event had. Loads Temporal.
import { localZone } from '@bite/host';
import { addDays, DAY_MS, formatDay, isDateOnly } from '@bite/kit/dates';
import { invalid, present } from '@bite/kit/edits';
import { checkZone, inZone, momentIn, type Temporal } from '@bite/kit/zones';
import type { EventFields, NativeEvent } from './methods.ts';

export type When = Pick<EventFields, 'times' | 'days'>;

export interface WhenInput {
  start?: string;
  end?: string;
  duration_minutes?: number;
  all_day?: boolean;
  time_zone?: string;
}

const MINUTE_MS = 60_000;
const DEFAULT_LENGTH_MS = 60 * MINUTE_MS;
const MINUTES_A_DAY = DAY_MS / MINUTE_MS;
const MOST_DAYS = 36_600;

const dayOf = (iso: string): string => iso.slice(0, 'YYYY-MM-DD'.length);
const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY_MS;
/** EventKit keeps no fraction of a second. */
const wholeSeconds = (time: number): number => Math.floor(time / 1000) * 1000;

/** The start on the event's own clocks. */
export const startIn = ({ times, days }: When): Temporal.ZonedDateTime =>
  times ? inZone(times.start, times.time_zone) : inZone(momentIn(days?.first ?? '', undefined));

/** Midnight as the end of an all-day event is the iCalendar way to say the day before. */
function lastDay(end: string, first: string): string {
  const atMidnight = /[T ]00:00(?::00(?:\.0+)?)?(?:$|[Z+-])/.test(end);
  return atMidnight && dayOf(end) > first ? addDays(dayOf(end), -1) : dayOf(end);
}

function toDays({ start, end, duration_minutes, time_zone }: WhenInput, current?: NativeEvent): When {
  if (time_zone !== undefined) throw invalid('An all-day event has no time_zone.');
  const had =
    current &&
    (current.days ?? {
      first: formatDay(current.start),
      last: formatDay(Math.max(current.start, current.end - 1)),
    });
  const first = start === undefined ? (had?.first ?? '') : dayOf(start);
  if (duration_minutes !== undefined && duration_minutes % MINUTES_A_DAY !== 0) {
    throw invalid('An all-day event lasts whole days.', 'Give start a time of day, or give the last day as end.');
  }
  const kept = had ? daysBetween(had.first, had.last) : 0;
  const more = duration_minutes === undefined ? kept : Math.max(0, duration_minutes / MINUTES_A_DAY - 1);
  const last = end === undefined ? addDays(first, more) : lastDay(end, first);
  if (last < first) throw invalid('end is before start.');
  if (duration_minutes !== undefined && last !== addDays(first, more))
    throw invalid('end and duration_minutes disagree.');
  return { days: { first, last } };
}

function toTimes(input: WhenInput, floating: boolean, current?: NativeEvent): When {
  const named = input.time_zone === undefined ? undefined : checkZone(input.time_zone);
  const had = current?.days ? undefined : current;
  /** A day alone keeps the time of day that the event had. */
  const moment = (name: 'start' | 'end', iso: string): number => {
    if (!isDateOnly(iso)) return wholeSeconds(momentIn(iso, named));
    if (!had) throw invalid(`${name} needs a time of day, unless all_day is true.`);
    return momentIn(`${iso}T${inZone(had[name], named).toPlainTime().toString()}`, named);
  };
  if (input.start === undefined && !had)
    throw invalid('Give start a time of day to make an all-day event a timed one.');
  const start = input.start === undefined ? (had?.start ?? 0) : moment('start', input.start);
  const asked = input.duration_minutes === undefined ? undefined : input.duration_minutes * MINUTE_MS;
  const length = asked ?? (had ? had.end - had.start : DEFAULT_LENGTH_MS);
  const end = input.end === undefined ? start + length : moment('end', input.end);
  if (end < start) throw invalid('end is before start.');
  if (asked !== undefined && end !== start + asked) throw invalid('end and duration_minutes disagree.');
  const time_zone = floating ? undefined : (named ?? (had ? had.time_zone : localZone()));
  return { times: present({ start, end, time_zone }) };
}

/** What is not named stays: moving the start keeps the length, and a new zone keeps the moment. */
export function toWhen(input: WhenInput, floating: boolean, current?: NativeEvent): When {
  const { start, end, duration_minutes = 0 } = input;
  if (duration_minutes > MOST_DAYS * MINUTES_A_DAY) throw invalid(`An event lasts at most ${MOST_DAYS} days.`);
  const namesTime = [start, end].some((iso) => iso !== undefined && !isDateOnly(iso));
  const allDay = input.all_day ?? (!namesTime && (!current || current.days !== undefined));
  return allDay ? toDays(input, current) : toTimes(input, floating, current);
}

/** Where `first` goes when a later occurrence of its series goes from `slot` to `when`. */
export function shiftFirst(first: NativeEvent, slot: number, when: When): When {
  const [firstDay, slotDay] = [first.occurrence ?? first.start, slot].map((time) =>
    inZone(time, first.time_zone).toPlainDate().toString(),
  );
  const days = daysBetween(slotDay ?? '', firstDay ?? '');
  if (!when.times) {
    return { days: when.days && { first: addDays(when.days.first, days), last: addDays(when.days.last, days) } };
  }
  const start = startIn(when).add({ days }).epochMilliseconds;
  return { times: { ...when.times, start, end: start + when.times.end - when.times.start } };
}
