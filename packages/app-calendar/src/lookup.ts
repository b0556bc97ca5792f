import { BiteError, type ReadContext } from '@bite/host';
import { DAY_MS, formatTime, startOf } from '@bite/kit/dates';
import type { Shelves } from '@bite/kit/eventkit/places';
import { eventId } from './event.ts';
import { firstEvent, listEvents, listOutlines, type NativeEvent, type Outline } from './methods.ts';

/** EventKit silently cuts a longer range. */
export const LONGEST_SLICE_MS = 1460 * DAY_MS;
const FIRST_SLICE_MS = 32 * DAY_MS;
/** Apple counts its seconds from 2001. */
const REFERENCE_DATE_MS = Date.UTC(2001, 0, 1);
const OCCURRENCE_ID = /^(.+)::(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d)Z)?$/s;

/** From `start` up to, but not including, `end`. */
export interface Interval {
  start: number;
  end: number;
}

/** An event of no length is in the interval that it begins. */
export const overlaps = (event: Interval, { start, end }: Interval): boolean =>
  event.start < end && (event.end > start || event.start === start);

export function byStart(a: Outline, b: Outline): number {
  return a.start - b.start || (eventId(a) < eventId(b) ? -1 : 1);
}

/** The events of a range in order, in growing slices, so that a caller who has enough can stop early. */
async function* slicesOf<Event extends Outline>(
  range: Interval,
  list: (bounds: { from: number; to: number }) => Promise<{ events: Event[] }>,
): AsyncGenerator<Event[]> {
  let length = FIRST_SLICE_MS;
  for (let from = range.start; from < range.end; ) {
    const to = Math.min(from + length, range.end);
    // EventKit's bounds are not exact for events of no length.
    const { events } = await list({ from: from - 1000, to });
    const isNew = (event: Event): boolean => from === range.start || event.start >= from;
    yield events.filter((event) => overlaps(event, { start: from, end: to }) && isNew(event)).sort(byStart);
    from = to;
    length = Math.min(length * 4, LONGEST_SLICE_MS - DAY_MS);
  }
}

async function joined<Event>(slices: AsyncIterable<Event[]>): Promise<Event[]> {
  const all: Event[][] = [];
  for await (const slice of slices) all.push(slice);
  return all.flat();
}

export const eventSlices = (
  context: ReadContext,
  ids: readonly string[],
  range: Interval,
): AsyncGenerator<NativeEvent[]> =>
  slicesOf(range, (bounds) => context.call(listEvents, { ...bounds, calendar_ids: [...ids] }));

export const eventsIn = (context: ReadContext, ids: readonly string[], range: Interval): Promise<NativeEvent[]> =>
  joined(eventSlices(context, ids, range));

export const outlinesIn = (context: ReadContext, ids: readonly string[], range: Interval): Promise<Outline[]> =>
  joined(slicesOf(range, (bounds) => context.call(listOutlines, { ...bounds, calendar_ids: [...ids] })));

/** The occurrences of a series within `reach` milliseconds either side of a moment. */
export async function occurrencesNear(
  context: ReadContext,
  shelves: Shelves,
  series_id: string,
  time: number,
  reach: number,
): Promise<NativeEvent[]> {
  const params = { from: time - reach, to: time + reach, calendar_ids: shelves.ids, series_id };
  return (await context.call(listEvents, params)).events;
}

/** An event that does not repeat, or the first occurrence of one that does. */
export async function firstOf(context: ReadContext, shelves: Shelves, id: string): Promise<NativeEvent | undefined> {
  const { event } = await context.call(firstEvent, { id });
  return event && shelves.has(event.calendar_id) ? event : undefined;
}

/** The identifier of an occurrence that was changed by itself. In a series with no zone, it holds the time on the clock. */
export function detachedId(series: string, slot: number, zoned: boolean): string {
  const mark = zoned ? slot : Date.parse(formatTime(slot).replace(/[+-]\d\d:\d\d$/, 'Z'));
  return `${series}/RID=${(mark - REFERENCE_DATE_MS) / 1000}`;
}

export async function lookUp(context: ReadContext, shelves: Shelves, id: string): Promise<NativeEvent | undefined> {
  const [, series, year, month, day, hour, minute, second] = OCCURRENCE_ID.exec(id) ?? [];
  if (series === undefined) {
    const event = await firstOf(context, shelves, id);
    return event && eventId(event) === id ? event : undefined;
  }
  const slot = startOf(`${year}-${month}-${day}${hour ? `T${hour}:${minute}:${second}Z` : ''}`);
  if (Number.isNaN(slot)) return undefined;
  const isIt = (event: NativeEvent | undefined): boolean => event !== undefined && eventId(event) === id;
  const within = async (reach: number): Promise<NativeEvent | undefined> =>
    (await occurrencesNear(context, shelves, series, slot, reach)).find(isIt);
  const byMark = async (): Promise<NativeEvent | undefined> =>
    (await Promise.all([true, false].map((zoned) => firstOf(context, shelves, detachedId(series, slot, zoned))))).find(
      isIt,
    );
  // One that was moved is no longer near its slot, and not every kind of account marks it.
  return (await within(DAY_MS)) ?? (await byMark()) ?? within(LONGEST_SLICE_MS / 2);
}

export async function findEvent(context: ReadContext, shelves: Shelves, id: string): Promise<NativeEvent> {
  const event = await lookUp(context, shelves, id);
  if (event) return event;
  throw new BiteError('not_found', `There is no event with the id "${id}".`, {
    fix: 'Find it with calendar_events_search. An id names one occurrence, and can change when its series does.',
  });
}
