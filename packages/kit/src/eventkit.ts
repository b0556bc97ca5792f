// What the Calendar and Reminders methods have in common on the wire.
//
// - A moment is whole milliseconds since 1970. A day is Gregorian, `YYYY-MM-DD`, in the helper's zone.
// - A result leaves out what is nil, an empty text or an empty list, unless the schema requires it.
// - In `fields`, what is absent stays as it is. An empty text or list clears.
// - Every request first resets the store and the system time zone, and checks for full access.
//   Without it the error is `permission_denied`. Only a method with `prompt: true` asks macOS.
// - An unknown item, calendar, list or account is `not_found`. A value that EventKit would raise on is
//   `invalid_params`. A save or remove that throws is `save_failed`, with Apple's text, domain and code.
import { z } from '@bite/host';

/** An `EKCalendar`: a calendar or a reminder list. */
export const nativeCalendar = z.object({
  /** `calendarIdentifier` */
  id: z.string(),
  title: z.string(),
  /** `source.sourceIdentifier` and `source.title` */
  account_id: z.string(),
  account: z.string(),
  /** `allowsContentModifications` */
  writable: z.boolean(),
});
export type NativeCalendar = z.output<typeof nativeCalendar>;

export const listingParams = z.object({
  /** Ask for access, and wait for the answer, if the person has not decided yet. */
  prompt: z.boolean(),
});

export const listing = z.object({
  calendars: z.array(nativeCalendar),
  /** `defaultCalendarForNewEvents`, or `defaultCalendarForNewReminders()` */
  default_id: z.string().optional(),
});
export type Listing = z.output<typeof listing>;

/**
 * A token unique to the helper process, joined with a count of `EKEventStoreChanged` notifications and of
 * its own writes. It is polled, so it checks access but neither resets nor queries the store.
 */
export const revision = z.object({ revision: z.string() });

/** An `EKAlarm` whose `proximity` is none. It has exactly one of the two fields. */
export const nativeAlarm = z.object({
  /** `absoluteDate` */
  at: z.number().optional(),
  /** `relativeOffset` in seconds; negative is before. */
  offset: z.number().optional(),
});
export type NativeAlarm = z.output<typeof nativeAlarm>;

const numbers = z.array(z.number()).optional();

/** An `EKRecurrenceRule`, part for part. */
export const nativeRule = z.object({
  frequency: z.enum(['daily', 'weekly', 'monthly', 'yearly']),
  interval: z.number(),
  /** `daysOfTheWeek`: `day` is 1 for Sunday to 7; `week` is `weekNumber`, 0 for every week. */
  weekdays: z.array(z.object({ day: z.number(), week: z.number() })).optional(),
  month_days: numbers,
  months: numbers,
  year_weeks: numbers,
  year_days: numbers,
  positions: numbers,
  /** `recurrenceEnd`: at most one of `endDate` and an `occurrenceCount` above 0. */
  until: z.number().optional(),
  count: z.number().optional(),
  /** `firstDayOfTheWeek` unless 0. It cannot be set, so a write ignores it. */
  week_start: z.number().optional(),
});
export type NativeRule = z.output<typeof nativeRule>;

/** What can be written on any `EKCalendarItem`. */
export const itemFields = z.object({
  /** `calendar`, by its identifier. A create always has it. */
  calendar_id: z.string().optional(),
  title: z.string().optional(),
  notes: z.string().optional(),
  /** `invalid_params` if `URL(string:)` refuses it. */
  url: z.string().optional(),
  /** Replaces the alarms whose `proximity` is none. Location alarms stay. */
  alarms: z.array(nativeAlarm).optional(),
  /** Replaces `recurrenceRules`. */
  rules: z.array(nativeRule).optional(),
});

/** What is read from any `EKCalendarItem`. */
export const nativeItem = itemFields.extend({
  /** For a reminder, `calendarItemIdentifier`. */
  id: z.string(),
  calendar_id: z.string(),
  /** Empty for nil. */
  title: z.string(),
  /** How many alarms have a `proximity`; absent for none. */
  location_alarms: z.number().optional(),
  /** `creationDate` and `lastModifiedDate` */
  created: z.number().optional(),
  modified: z.number().optional(),
});
export type NativeItem = z.output<typeof nativeItem>;
