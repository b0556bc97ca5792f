// CalendarBridge. The conventions are at the top of @bite/kit/eventkit.
import { defineMethod, z } from '@bite/host';
import { itemFields, listing, listingParams, nativeItem, revision } from '@bite/kit/eventkit';

export const availability = z.enum(['busy', 'free', 'tentative', 'unavailable']);

/** An `EKParticipant`. */
const participant = z.object({
  name: z.string().optional(),
  /** `url.absoluteString`, usually `mailto:…` */
  url: z.string(),
  /** `participantStatus`; any other is `unknown`. */
  status: z.enum(['unknown', 'pending', 'accepted', 'declined', 'tentative', 'delegated']),
  /** `participantRole` is optional. Absent if not. */
  optional: z.boolean().optional(),
  /** `isCurrentUser`. Absent if not. */
  me: z.boolean().optional(),
});
export type Participant = z.output<typeof participant>;

/** Both days are included. */
const days = z.object({ first: z.string(), last: z.string() });

/** One occurrence, as an `EKEvent`. */
const nativeEvent = nativeItem.extend({
  /** The beginning of its calendar's identifier, a colon and `eventIdentifier`, which copies of a meeting share. */
  id: z.string(),
  /** `startDate` and `endDate`, as EventKit gives them. */
  start: z.number(),
  end: z.number(),
  /** Only if `isAllDay`: the days of `startDate` and of one second before `endDate`, never before the first. */
  days: days.optional(),
  /** `timeZone.identifier`; absent for a floating event. */
  time_zone: z.string().optional(),
  /** Only in a series: the slot that the series gave it, wherever it has been moved. */
  occurrence: z.number().optional(),
  /** It was changed by itself, and has no `rules`. Absent if not. */
  detached: z.boolean().optional(),
  location: z.string().optional(),
  /** Absent for `notSupported`. */
  availability: availability.optional(),
  /** Absent for none. */
  status: z.enum(['confirmed', 'tentative', 'canceled']).optional(),
  organizer: participant.optional(),
  attendees: z.array(participant).optional(),
});
export type NativeEvent = z.output<typeof nativeEvent>;

/** What tells occurrences apart and shows that one has changed. */
const outline = nativeEvent.pick({
  id: true,
  title: true,
  start: true,
  end: true,
  days: true,
  occurrence: true,
  detached: true,
  modified: true,
});
export type Outline = z.output<typeof outline>;

/** A create has exactly one of `times` and `days`, and an update at most one. */
const eventFields = itemFields.extend({
  /** Sets `isAllDay` false, then `timeZone` (nil if absent; an unknown one is `invalid_params`), then the dates. */
  times: z.object({ start: z.number(), end: z.number(), time_zone: z.string().optional() }).optional(),
  /** Sets `timeZone` nil and `isAllDay` true, then the dates: the start of the first day, 23:59:59 on the last. */
  days: days.optional(),
  location: z.string().optional(),
  availability: availability.optional(),
});
export type EventFields = z.output<typeof eventFields>;

const target = z.object({
  /** Exactly as a result gave it. */
  id: z.string(),
  /**
   * The occurrence's present `start`. It is the event with this identifier and this start (to the second)
   * among those that a predicate for a day either side finds. Without it: `event(withIdentifier:)`.
   */
  start: z.number().optional(),
  /** `EKSpan.thisEvent` or `.futureEvents` */
  span: z.enum(['this', 'future']),
});
export type Target = z.output<typeof target>;

const search = z.object({
  from: z.number(),
  to: z.number(),
  /** Unknown ids are skipped. If none is left there are no events: EventKit would search every calendar. */
  calendar_ids: z.array(z.string()),
  /** Keeps only events whose identifier is this, or this followed by `/RID=`. */
  series_id: z.string().optional(),
});

const saved = z.object({ event: nativeEvent });

/** `calendars(for: .event)` */
export const listCalendars = defineMethod({
  name: 'calendar.calendars',
  effect: 'read',
  params: listingParams,
  result: listing,
});

export const calendarRevision = defineMethod({
  name: 'calendar.revision',
  effect: 'read',
  params: z.object({}),
  result: revision,
});

/** One `predicateForEvents`, in any order. A range over 1,460 days is `invalid_params`: EventKit would cut it. */
export const listEvents = defineMethod({
  name: 'calendar.events',
  effect: 'read',
  params: search,
  result: z.object({ events: z.array(nativeEvent) }),
});

/** The same search, without reading anyone's attendees, alarms, rules or notes. */
export const listOutlines = defineMethod({
  name: 'calendar.outlines',
  effect: 'read',
  params: search,
  result: z.object({ events: z.array(outline) }),
});

/** `event(withIdentifier:)`, which for a series is its first occurrence. An unknown id gives no `event`, and no error. */
export const firstEvent = defineMethod({
  name: 'calendar.event',
  effect: 'read',
  params: z.object({ id: z.string() }),
  result: z.object({ event: nativeEvent.optional() }),
});

/** Saves a new event, and describes the same object after the save. */
export const createEvent = defineMethod({
  name: 'calendar.create',
  effect: 'create',
  params: z.object({ fields: eventFields }),
  result: saved,
});

/** Saves unless `hasChanges` is false, and describes the same object after the save. Its id may be new. */
export const updateEvent = defineMethod({
  name: 'calendar.update',
  effect: 'update',
  params: target.extend({ fields: eventFields }),
  result: saved,
});

export const deleteEvent = defineMethod({
  name: 'calendar.delete',
  effect: 'destroy',
  params: target,
  result: z.object({}),
});

export const methods = [
  listCalendars,
  calendarRevision,
  listEvents,
  listOutlines,
  firstEvent,
  createEvent,
  updateEvent,
  deleteEvent,
];
