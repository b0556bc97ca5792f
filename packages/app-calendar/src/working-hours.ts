// Loads Temporal.
import { localZone } from '@bite/host';
import { invalid } from '@bite/kit/edits';
import { checkZone, inZone, Temporal } from '@bite/kit/zones';
import { gaps } from './intervals.ts';
import type { Interval } from './lookup.ts';

export interface WorkingHours {
  start?: string;
  end?: string;
  time_zone?: string;
  days?: readonly string[];
}

const DAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

function clock(name: string, text: string): Temporal.PlainTime {
  const [, hour, minute = '0'] = /^([01]?\d|2[0-3]|24(?=:00$|$))(?::([0-5]\d)(?::00)?)?$/.exec(text.trim()) ?? [];
  if (hour === undefined) throw invalid(`working_hours has ${name} "${text}", which is no time like 09:00 or 17:30.`);
  return new Temporal.PlainTime(Number(hour) % 24, Number(minute));
}

function dayNumber(text: string): number {
  const index = text.length < 2 ? -1 : DAYS.findIndex((day) => day.startsWith(text.toLowerCase()));
  if (index < 0)
    throw invalid(`working_hours has the day "${text}". The days are mon, tue, wed, thu, fri, sat and sun.`);
  return index + 1;
}

const zoneOf = ({ time_zone }: WorkingHours): string => (time_zone === undefined ? localZone() : checkZone(time_zone));

/** Each day's hours are read on that day's own clocks. Hours that end before they start run past midnight. */
export function offHours(hours: WorkingHours, range: Interval): Interval[] {
  const timeZone = zoneOf(hours);
  const [opens, closes] = [clock('start', hours.start ?? '09:00'), clock('end', hours.end ?? '17:00')];
  const overnight = Temporal.PlainTime.compare(closes, opens) <= 0;
  // "9 to 5" means the afternoon to its writer, and a 20-hour day to a clock.
  if (overnight && opens.hour < 12 && closes.hour > 0 && !closes.equals(opens)) {
    throw invalid('working_hours ends before it starts.', 'Use the 24-hour clock, as in 17:00.');
  }
  const days = (hours.days ?? DAYS.slice(0, 5)).map(dayNumber);
  const at = (day: Temporal.PlainDate, plainTime: Temporal.PlainTime): number =>
    day.toZonedDateTime({ timeZone, plainTime }).epochMilliseconds;

  const working: Interval[] = [];
  const last = inZone(range.end, timeZone).toPlainDate();
  let day = inZone(range.start, timeZone).toPlainDate().subtract({ days: 1 });
  while (Temporal.PlainDate.compare(day, last) <= 0) {
    const next = day.add({ days: 1 });
    if (days.includes(day.dayOfWeek)) working.push({ start: at(day, opens), end: at(overnight ? next : day, closes) });
    day = next;
  }
  return gaps(working, range);
}

/** Gives a moment as the clocks of each zone show it, so that nobody has to work out whose have changed. */
export function clocksOf(hours: readonly WorkingHours[]): (time: number) => Record<string, string> {
  const zones = hours.map(zoneOf);
  const shown = (time: number, zone: string): string => inZone(time, zone).toString({ timeZoneName: 'never' });
  return (time) => Object.fromEntries(zones.map((zone) => [zone, shown(time, zone)]));
}
