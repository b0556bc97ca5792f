import { digest, type Entity, type Flags, type ReadContext, type Source } from '@bite/host';
import { DAY_MS, formatDay } from '@bite/kit/dates';
import type { Shelves } from '@bite/kit/eventkit/places';
import { reconcile } from '@bite/kit/reconcile';
import { addressOf, eventId, seriesId } from './event.ts';
import { eventsIn, lookUp, outlinesIn } from './lookup.ts';
import { calendarRevision, type NativeEvent, type Outline } from './methods.ts';
import { calendars } from './places.ts';

const YEARS_BACK = 10;
const YEARS_AHEAD = 3;
const SERIES_DAYS = 14;
const MONTH_MS = 30 * DAY_MS;
/** An event's `modified` may count whole seconds, and so hide a second change. */
const SETTLED_AFTER_MS = 2000;

const GAP =
  `Events from ${YEARS_BACK} years back to ${YEARS_AHEAD} ahead; of a series, the occurrences within ` +
  `${SERIES_DAYS} days or else the nearest. calendar_events_search finds all.`;

/** Hundreds of equal occurrences would crowd everything else out of a ranked search. */
function thinned(events: readonly Outline[], now: number): Outline[] {
  const distance = ({ start }: Outline): number => Math.abs(start - now);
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

type Listed = Pick<Entity, 'id' | 'stamp'> & Pick<Outline, 'start'>;

/** An event that does not say when it changed is read again each day. */
function listed(event: Outline, now: number): Listed {
  const { title, start, modified } = event;
  const version =
    modified === undefined ? formatDay(now) : Math.abs(now - modified) < SETTLED_AFTER_MS ? now : modified;
  return { id: eventId(event), stamp: digest([title, start, version], 16), start };
}

function toEntity(event: NativeEvent, stamp: string, shelves: Shelves): Entity {
  const people = [...(event.organizer ? [event.organizer] : []), ...(event.attendees ?? [])].map((person) => {
    const address = addressOf(person);
    return person.name && address ? `${person.name} <${address}>` : (person.name ?? address ?? '');
  });
  return {
    id: eventId(event),
    stamp,
    account: shelves.named(event.calendar_id).parent.id,
    containers: [event.calendar_id],
    title: event.title,
    body: [event.location, event.notes, event.url].filter(Boolean).join('\n'),
    people: [...new Set(people)].filter(Boolean),
    date: event.start,
    updated: event.modified,
  };
}

/** Searches only the months that they begin in. An event that has moved away meanwhile is the next crawl's. */
async function read(items: readonly Listed[], shelves: Shelves, context: ReadContext): Promise<Entity[]> {
  const stamps = new Map(items.map(({ id, stamp }) => [id, stamp]));
  const entities: Entity[] = [];
  for (const month of new Set(items.map(({ start }) => Math.floor(start / MONTH_MS) * MONTH_MS))) {
    for (const event of await eventsIn(context, shelves.ids, { start: month, end: month + MONTH_MS })) {
      const stamp = stamps.get(eventId(event));
      if (stamp && event.start >= month) entities.push(toEntity(event, stamp, shelves));
    }
  }
  return entities;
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
    const items = thinned(await outlinesIn(context, shelves.ids, range), now).map((event) => listed(event, now));
    yield* reconcile({ items, known: await request.known(), load: (changed) => read(changed, shelves, context) });
  },
  async verify(ids, context) {
    const shelves = await load(context);
    const events = await Promise.all(ids.map((id) => lookUp(context, shelves, id)));
    return new Map<string, Flags>(events.flatMap((event) => (event ? [[eventId(event), {}]] : [])));
  },
};
