import { answersTo, BiteError, type ReadContext } from '@bite/host';
import { resolver, type Shelf, type Shelves } from '@bite/kit/eventkit/places';
import { listCalendars } from './methods.ts';
import { settings } from './settings.ts';

export const calendars = resolver('calendar', listCalendars);

export function defaultCalendar(context: ReadContext, shelves: Shelves): Shelf | undefined {
  const name = context.settings(settings).default_calendar;
  if (!name) return undefined;
  if (shelves.visible.some((shelf) => answersTo(shelf, name))) return shelves.named(name);
  // Not quoted: it may be the name of a hidden calendar.
  throw new BiteError('config_error', 'default_calendar in the config names no calendar.', {
    fix: 'Correct or remove it, or name a calendar in the call.',
  });
}
