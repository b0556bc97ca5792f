import { dateInput, localZone, readTool, z } from '@bite/host';
import { DAY_MS, formatTime, startOf } from '@bite/kit/dates';
import { invalid } from '@bite/kit/edits';
import { isBusy } from '../event.ts';
import { gaps, merge } from '../intervals.ts';
import { eventsIn, type Interval } from '../lookup.ts';
import type { NativeEvent } from '../methods.ts';
import { calendars } from '../places.ts';
import { checkRange, upperBound } from '../range.ts';

const MINUTE_MS = 60_000;
const MOST_YEARS = 10;
const MOST_ZONES = 12;
const MOST_PERIODS = 200;

const period = z.object({ start: z.string(), end: z.string() });

/** For a terminal: `09:00-17:00`, a zone and `mon,tue`, each optional, with spaces between. */
function parseHoursFlag(text: string): unknown {
  if (/^\s*[[{]/.test(text)) return text;
  const parts = text
    .trim()
    .split(/\s+/)
    .map((part) => {
      const [, start, end] = /^([\d:]+)-([\d:]+)$/.exec(part) ?? [];
      if (start) return { start, end };
      return /\/|^(?:UTC|GMT)$/i.test(part) ? { time_zone: part } : { days: part.split(',') };
    });
  return Object.assign({}, ...parts) as unknown;
}

/** EventKit ends an all-day event a second before midnight. */
const timeTaken = ({ start, end, days }: NativeEvent): Interval =>
  days ? { start: startOf(days.first), end: upperBound(days.last) } : { start, end };

export const availability = readTool({
  name: 'calendar_availability',
  description: 'Busy and free time. Free, cancelled and declined events do not count.',
  input: z.object({
    from: dateInput,
    to: dateInput,
    calendar_ids: z.array(z.string()).optional(),
    min_minutes: z.int().min(0).optional(),
    buffer_minutes: z.int().min(0).max(1440).optional(),
    working_hours: z
      .array(
        z.strictObject({
          start: z.string().optional(),
          end: z.string().optional(),
          time_zone: z.string().optional(),
          days: z.array(z.string()).optional(),
        }),
      )
      .optional()
      .describe('Free time lies in all of these. Each defaults to 09:00 to 17:00, local, mon to fri'),
  }),
  output: z.object({
    busy: z.array(period),
    free: z.array(period.extend({ minutes: z.number(), starts: z.record(z.string(), z.string()).optional() })),
    time_zone: z.string(),
    truncated: z.boolean().optional(),
    next_from: z.string().optional(),
  }),
  cli: {
    parse: { working_hours: parseHoursFlag },
    examples: [
      '--from "today 9am" --to "today 6pm"',
      '--from monday --to "in 2 weeks" --min-minutes 45 --working-hours "9:00-17:30 Europe/London" --working-hours America/New_York',
    ],
  },
  core: true,
  async run({ from, to, calendar_ids = [], min_minutes = 0, buffer_minutes = 0, working_hours = [] }, context) {
    const asked = checkRange(startOf(from), upperBound(to));
    if (asked.end - asked.start > MOST_YEARS * 366 * DAY_MS) throw invalid(`Ask for at most ${MOST_YEARS} years.`);
    if (working_hours.length > MOST_ZONES) throw invalid(`working_hours takes at most ${MOST_ZONES} entries.`);
    const shelves = await calendars.load(context);
    const named = calendar_ids.map((name) => shelves.named(name).id);
    const buffer = buffer_minutes * MINUTE_MS;
    const padded = ({ start, end }: Interval): Interval => ({ start: start - buffer, end: end + buffer });

    const events = await eventsIn(
      context,
      named.length > 0 ? named : [...shelves.ids, ...shelves.hiddenIds],
      padded(asked),
    );
    const taken = merge(events.filter(isBusy).map(timeTaken));
    const hours = working_hours.length > 0 ? await import('../working-hours.ts') : undefined;
    const offHours = working_hours.flatMap((entry) => hours?.offHours(entry, asked) ?? []);
    const busy = gaps(gaps(taken, asked), asked);
    const free = gaps([...taken.map(padded), ...offHours], asked).filter(
      ({ start, end }) => end - start >= min_minutes * MINUTE_MS,
    );

    // An answer that would be too long ends where a period begins, so that none is cut in two.
    const cut = Math.min(...[busy, free].map((periods) => periods[MOST_PERIODS]?.start ?? Infinity));
    const isShown = ({ start }: Interval): boolean => start < cut;
    const clocks = working_hours.some(({ time_zone }) => time_zone) ? hours?.clocksOf(working_hours) : undefined;
    const describe = ({ start, end }: Interval): z.output<typeof period> => ({
      start: formatTime(start),
      end: formatTime(end),
    });
    return {
      busy: busy.filter(isShown).map(describe),
      free: free.filter(isShown).map((slot) => ({
        ...describe(slot),
        minutes: Math.floor((slot.end - slot.start) / MINUTE_MS),
        starts: clocks?.(slot.start),
      })),
      time_zone: localZone(),
      ...(cut !== Infinity && { truncated: true, next_from: formatTime(cut) }),
    };
  },
});
