import { type ReadContext, z } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import type { Shelf, Shelves } from '@bite/kit/eventkit/places';
import { describeWhen, eventId, isBusy, seriesId } from './event.ts';
import { whenOf } from './fields.ts';
import { eventsIn, type Interval } from './lookup.ts';
import type { NativeEvent } from './methods.ts';

const MOST_CONFLICTS = 10;
/** How far ahead the occurrences of a series are checked. */
const SERIES_AHEAD_MS = 90 * DAY_MS;

const text = z.string().optional();

/** An event of a hidden calendar has only its times. */
export const conflictsOutput = z
  .array(z.object({ id: text, calendar_id: text, title: text, start: z.string(), end: z.string() }))
  .optional();
export type Conflicts = z.output<typeof conflictsOutput>;

/** A plan that holds conflicts holds something of their calendars too. */
export const placesOf = (conflicts: Conflicts, shelves: Shelves): Shelf[] =>
  conflicts?.flatMap(({ calendar_id }) => (calendar_id ? [shelves.named(calendar_id)] : [])) ?? [];

async function timesTaken(event: NativeEvent, from: number): Promise<Interval[]> {
  const [rule] = event.rules ?? [];
  if (!rule) return [event];
  const [{ slotsOf }, { startIn }] = await Promise.all([import('@bite/kit/eventkit/slots'), import('./when.ts')]);
  const slots = slotsOf(rule, startIn(whenOf(event)), from, from + SERIES_AHEAD_MS);
  return slots.map((start) => ({ start, end: start + event.end - event.start }));
}

/** The first busy events that the event, as it would be saved, runs into. A series is checked `from` then on. */
export async function conflictsOf(
  context: ReadContext,
  shelves: Shelves,
  event: NativeEvent,
  from: number = event.start,
): Promise<Conflicts> {
  if (!isBusy(event)) return undefined;
  const taken = await timesTaken(event, from);
  const range = { start: taken[0]?.start ?? from, end: taken.at(-1)?.end ?? from };
  const isItself = (other: NativeEvent): boolean =>
    event.rules?.length ? seriesId(other) === seriesId(event) : eventId(other) === eventId(event);
  const clashes = (await eventsIn(context, [...shelves.ids, ...shelves.hiddenIds], range))
    .filter((other) => isBusy(other) && !isItself(other))
    .filter((other) => taken.some(({ start, end }) => other.start < end && other.end > start))
    .slice(0, MOST_CONFLICTS)
    .map((other) => ({
      ...(shelves.has(other.calendar_id) && { id: eventId(other), calendar_id: other.calendar_id, title: other.title }),
      ...describeWhen(other),
    }));
  return clashes.length > 0 ? clashes : undefined;
}
