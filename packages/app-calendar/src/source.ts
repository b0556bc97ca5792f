import type { Entity, Flags, ReadContext, Source } from '@bite/host';
import { DAY_MS, formatDay } from '@bite/kit/dates';
import type { Shelves } from '@bite/kit/eventkit/places';
import { reconcileAll } from '@bite/kit/reconcile';
import { addressOf, eventId, seriesId } from './event.ts';
import { eventsIn, lookUp } from './lookup.ts';
import { calendarRevision, type NativeEvent } from './methods.ts';
import { calendars } from './places.ts';

const YEARS_BACK = 10;
const YEARS_AHEAD = 3;
const SERIES_DAYS = 14;

const GAP =
  `Events from ${YEARS_BACK} years back to ${YEARS_AHEAD} ahead; of a series, the occurrences within ` +
  `${SERIES_DAYS} days or else the nearest. calendar_events_search finds all.`;

/** Hundreds of equal occurrences would crowd everything else out of a ranked search. */
function thinned(events: readonly NativeEvent[], now: number): NativeEvent[] {
  const distance = ({ start }: NativeEvent): number => Math.abs(start - now);
  const seen = new Set<string>();
  return events
    .toSorted((a, b) => distance(a) - distance(b))
    .filter((event) => {
      if (event.occurrence === undefined || event.detached) return true;
      const isNearest = !seen.has(seriesId(event));
      seen.add(seriesId(event));
      return isNearest || distance(event) <= SERIES_DAYS * DAY_MS;
    });
}

function toEntity(event: NativeEvent, shelves: Shelves): Omit<Entity, 'stamp'> {
  const people = [...(event.organizer ? [event.organizer] : []), ...(event.attendees ?? [])].map((person) => {
    const address = addressOf(person);
    return person.name && address ? `${person.name} <${address}>` : (person.name ?? address ?? '');
  });
  return {
    id: eventId(event),
    account: shelves.named(event.calendar_id).parent.id,
    containers: [event.calendar_id],
    title: event.title,
    body: [event.location, event.notes, event.url].filter(Boolean).join('\n'),
    people: [...new Set(people)].filter(Boolean),
    date: event.start,
    updated: event.modified,
  };
}

const load = (context: ReadContext): Promise<Shelves> => calendars.load(context, { prompt: false });

export const source: Source = {
  openWith: 'calendar_event_get',
  async access(context) {
    await context.call(calendarRevision, {});
    return { route: 'eventkit', live: true, gap: GAP };
  },
  /** The day is part of it because the indexed window moves. */
  revision: async (context) => `${(await context.call(calendarRevision, {})).revision} ${formatDay(Date.now())}`,
  async *crawl(request, context) {
    const shelves = await load(context);
    const now = Date.now();
    const range = { start: now - YEARS_BACK * 366 * DAY_MS, end: now + YEARS_AHEAD * 366 * DAY_MS };
    const items = thinned(await eventsIn(context, shelves.ids, range), now).map((event) => toEntity(event, shelves));
    yield* reconcileAll(items, await request.known());
  },
  async verify(ids, context) {
    const shelves = await load(context);
    const events = await Promise.all(ids.map((id) => lookUp(context, shelves, id)));
    return new Map<string, Flags>(events.flatMap((event) => (event ? [[eventId(event), {}]] : [])));
  },
};
