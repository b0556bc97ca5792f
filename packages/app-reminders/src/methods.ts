// RemindersBridge. The conventions are at the top of @bite/kit/eventkit; a list is a calendar there.
import { defineMethod, z } from '@bite/host';
import { itemFields, listing, listingParams, nativeCalendar, nativeItem, revision } from '@bite/kit/eventkit';

/**
 * Gregorian `DateComponents`, copied field for field. Without `hour` it is a date alone, and without
 * `time_zone` it floats. In `fields`, one with no `year` sets nil.
 */
const components = z.object({
  year: z.number().optional(),
  month: z.number().optional(),
  day: z.number().optional(),
  hour: z.number().optional(),
  minute: z.number().optional(),
  second: z.number().optional(),
  /** `timeZone.identifier`; an unknown one is `invalid_params`. */
  time_zone: z.string().optional(),
});
export type Components = z.output<typeof components>;

const reminderFields = itemFields.extend({
  /** `startDateComponents`, which is set before `dueDateComponents`. */
  start: components.optional(),
  due: components.optional(),
  /** 0 to 9 */
  priority: z.number().optional(),
  /** `isCompleted` */
  completed: z.boolean().optional(),
  /** `completionDate`, which is set after `isCompleted`. */
  completed_at: z.number().optional(),
});
export type ReminderFields = z.output<typeof reminderFields>;

/** An `EKReminder`. */
const nativeReminder = nativeItem.extend({
  start: components.optional(),
  due: components.optional(),
  priority: z.number(),
  completed: z.boolean(),
  completed_at: z.number().optional(),
});
export type NativeReminder = z.output<typeof nativeReminder>;

const byId = z.object({ id: z.string() });
const saved = z.object({ reminder: nativeReminder });

/** `calendars(for: .reminder)` */
export const listLists = defineMethod({
  name: 'reminders.lists',
  effect: 'read',
  params: listingParams,
  result: listing,
});

export const remindersRevision = defineMethod({
  name: 'reminders.revision',
  effect: 'read',
  params: z.object({}),
  result: revision,
});

/** One `fetchReminders`, in any order. A nil answer is an `internal` error, never an empty list. */
export const listReminders = defineMethod({
  name: 'reminders.reminders',
  effect: 'read',
  params: z.object({
    /** Unknown ids are skipped. If none is left there are no reminders: EventKit would search every list. */
    calendar_ids: z.array(z.string()),
    /** Chooses the predicate for completed or for incomplete reminders, with nil bounds. Absent: all. */
    completed: z.boolean().optional(),
  }),
  result: z.object({ reminders: z.array(nativeReminder) }),
});

/** `calendarItem(withIdentifier:)`. An id that names no reminder gives no `reminder`, and no error. */
export const getReminder = defineMethod({
  name: 'reminders.reminder',
  effect: 'read',
  params: byId,
  result: z.object({ reminder: nativeReminder.optional() }),
});

/** Saves a new reminder, and describes the same object after the save. */
export const createReminder = defineMethod({
  name: 'reminders.create',
  effect: 'create',
  params: z.object({ fields: reminderFields }),
  result: saved,
});

/**
 * Saves unless `hasChanges` is false, and describes the same object after the save. A save that changes
 * the list and throws in the domain `com.apple.reminderkit` is `move_refused`.
 */
export const updateReminder = defineMethod({
  name: 'reminders.update',
  effect: 'update',
  params: byId.extend({ fields: reminderFields }),
  result: saved,
});

export const deleteReminder = defineMethod({
  name: 'reminders.delete',
  effect: 'destroy',
  params: byId,
  result: z.object({}),
});

/** `saveCalendar` of a new `EKCalendar(for: .reminder)` in `source(withIdentifier:)`. */
export const createList = defineMethod({
  name: 'reminders.create_list',
  effect: 'create',
  params: z.object({ title: z.string(), account_id: z.string() }),
  result: z.object({ list: nativeCalendar }),
});

/** `removeCalendar`, for undoing `reminders.create_list`. A calendar that allows events is `not_found`. */
export const deleteList = defineMethod({
  name: 'reminders.delete_list',
  effect: 'destroy',
  params: byId,
  result: z.object({}),
});

export const methods = [
  listLists,
  remindersRevision,
  listReminders,
  getReminder,
  createReminder,
  updateReminder,
  deleteReminder,
  createList,
  deleteList,
];
