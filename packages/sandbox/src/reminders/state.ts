import type { Components, NativeReminder } from '@bite/app-reminders/methods';
import type { NativeCalendar } from '@bite/kit/eventkit';
import type { Collection, Mac } from '../app.ts';

/** The first is the default. */
export const listsOf = (mac: Mac): Collection<NativeCalendar> => mac.collection('lists');
export const remindersOf = (mac: Mac): Collection<NativeReminder> => mac.collection('reminders');

export function dayComponents(isoDay: string): Components {
  const [year, month, day] = isoDay.split('-').map(Number);
  return { year, month, day };
}
