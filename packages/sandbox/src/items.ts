// What the made-up Calendar, Reminders and Contacts share.
import { BiteError } from '@bite/host';
import { addDays, formatDay, startOf } from '@bite/kit/dates';
import type { NativeCalendar, NativeItem } from '@bite/kit/eventkit';
import type { Collection } from './app.ts';

export const EVENTKIT_ACCOUNTS = {
  personal: { account_id: '7D2F41A0-3B6C-4E19-8A55-0C9E1B7D4F01', account: 'iCloud' },
  work: { account_id: '2B8E6C13-94D7-4A02-B3F1-6E5A0D8C7B02', account: 'Nordlicht' },
  subscribed: { account_id: 'C51A09E7-6F28-4D3B-9E44-8B2D7F1A6C03', account: 'Subscribed Calendars' },
};

export const newId = (): string => crypto.randomUUID().toUpperCase();

/** A day counted from today. */
export const dayFromToday = (days: number): string => addDays(formatDay(Date.now()), days);

/** A local time of day, such as `14:00`, on a day counted from today. */
export const timeFromToday = (days: number, clock: string): number => startOf(`${dayFromToday(days)}T${clock}`);

export const notFound = (what: string): BiteError => new BiteError('not_found', `There is no such ${what}.`);

export const saveFailed = (text: string, code: number): BiteError =>
  new BiteError('save_failed', `${text} (EKErrorDomain ${code})`);

export function checkWritable(calendars: Collection<NativeCalendar>, id: string | undefined): NativeCalendar {
  const calendar = calendars.get(id ?? '');
  if (!calendar) throw notFound('calendar');
  if (!calendar.writable) throw saveFailed('The calendar is read only.', 6);
  return calendar;
}

const isEmpty = (value: unknown): boolean =>
  value === undefined || value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);

/** The item with the fields set, and without what they clear. */
export const withSet = <Item extends object>(item: Item, fields: object): Item =>
  Object.fromEntries(Object.entries({ ...item, ...fields }).filter(([, value]) => !isEmpty(value))) as Item;

/** The same, as a save leaves it. */
export function saved<Item extends NativeItem>(item: Item, fields: object): Item {
  const now = Math.floor(Date.now() / 1000) * 1000;
  const next = withSet(item, fields);
  return { ...next, title: next.title ?? '', created: item.created ?? now, modified: now };
}
