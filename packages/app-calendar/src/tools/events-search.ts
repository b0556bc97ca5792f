import { dateInput, localZone, readTool, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { DAY_MS, formatTime, startOf } from '@bite/kit/dates';
import { fold } from '@bite/kit/fold';
import { addressOf, COLUMNS, describeEvent, eventId, eventOutput } from '../event.ts';
import { eventSlices, type Interval } from '../lookup.ts';
import type { NativeEvent } from '../methods.ts';
import { calendars, defaultCalendar } from '../places.ts';
import { checkRange, upperBound } from '../range.ts';

const DAYS_BACK = 7;
const DAYS_AHEAD = 14;

/** The range is kept too, since its defaults move with the clock. */
const position = z.object({ from: z.int(), to: z.int(), start: z.number(), id: z.string() });

function rangeOf(from: string | undefined, to: string | undefined): Interval {
  const now = Date.now();
  const end = to === undefined ? Math.max(now, from ? startOf(from) : now) + DAYS_AHEAD * DAY_MS : upperBound(to);
  return checkRange(from === undefined ? Math.min(now, end) - DAYS_BACK * DAY_MS : startOf(from), end);
}

function matcher(text: string | undefined, attendee: string | undefined): (event: NativeEvent) => boolean {
  const containing = (wanted: string | undefined): ((fields: (string | undefined)[]) => boolean) => {
    const folded = fold(wanted?.trim() ?? '');
    return (fields) => !folded || fields.some((field) => field !== undefined && fold(field).includes(folded));
  };
  const [hasText, hasPerson] = [containing(text), containing(attendee)];
  return ({ title, notes, location, organizer, attendees = [] }) =>
    hasText([title, location, notes]) &&
    (!attendee || hasPerson([organizer, ...attendees].flatMap((one) => (one ? [one.name, addressOf(one)] : []))));
}

export const eventsSearch = readTool({
  name: 'calendar_events_search',
  description: 'List events by start. Default range: 7 days back to 14 ahead. Each id names one occurrence.',
  input: z.object({
    from: dateInput.optional(),
    to: dateInput.optional(),
    calendar_ids: z.array(z.string()).optional().describe('Names or ids'),
    text: z.string().optional(),
    attendee: z.string().optional(),
    limit: z.int().min(1).max(500).default(50),
    cursor: z.string().optional(),
  }),
  output: z.object({
    events: z.array(eventOutput),
    truncated: z.boolean(),
    next_cursor: z.string().optional(),
    from: z.string(),
    to: z.string(),
    time_zone: z.string(),
    note: z.string().optional(),
  }),
  cli: {
    verb: 'calendar search-events',
    examples: ['--from today --to today', '--text dentist --from 2030-01-01 --to 2030-12-31'],
    columns: COLUMNS,
  },
  core: true,
  untrusted: true,
  async run(input, context) {
    const after = input.cursor === undefined ? undefined : decodeCursor(input.cursor, position);
    const range = after ? checkRange(after.from, after.to) : rangeOf(input.from, input.to);
    const shelves = await calendars.load(context);
    const only = input.calendar_ids?.length ? undefined : defaultCalendar(context, shelves);
    const named = only ? [only.id] : (input.calendar_ids ?? []).map((name) => shelves.named(name).id);

    const matches = matcher(input.text, input.attendee);
    const isLater = (event: NativeEvent): boolean =>
      !after || event.start > after.start || (event.start === after.start && eventId(event) > after.id);
    // One moment as both bounds asks what is on then.
    const rest = { start: Math.max(range.start, after?.start ?? -Infinity), end: Math.max(range.end, range.start + 1) };
    let found: NativeEvent[] = [];
    for await (const slice of eventSlices(context, named.length > 0 ? named : shelves.ids, rest)) {
      found = found.concat(slice.filter((event) => isLater(event) && matches(event)));
      if (found.length > input.limit) break;
    }

    const last = found.length > input.limit ? found[input.limit - 1] : undefined;
    return {
      events: found.slice(0, input.limit).map((event) => describeEvent(event, shelves)),
      truncated: last !== undefined,
      next_cursor: last && encodeCursor({ from: range.start, to: range.end, start: last.start, id: eventId(last) }),
      from: formatTime(range.start),
      to: formatTime(range.end),
      time_zone: localZone(),
      note: only && `Only the default_calendar, "${only.name}", was searched. Name others in calendar_ids.`,
    };
  },
});
