import type { NativeEvent } from '@bite/app-calendar/methods';
import type { NativeCalendar } from '@bite/kit/eventkit';
import type { Collection, Mac } from '../app.ts';

/** An event, or a series as its first slot has it. */
export interface Series {
  master: NativeEvent;
  /** By slot: an occurrence that was changed by itself, or null for one that was deleted. */
  exceptions?: Record<string, NativeEvent | null>;
}

/** The first is the default. */
export const calendarsOf = (mac: Mac): Collection<NativeCalendar> => mac.collection('calendars');
export const seriesOf = (mac: Mac): Collection<Series> => mac.collection('events');
