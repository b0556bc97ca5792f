// Loads the Temporal polyfill: reach this module by `await import()`.
import { BiteError, localZone } from '@bite/host';
import { Temporal } from 'temporal-polyfill';
import { isDateOnly, startOf } from './dates.ts';

export { Temporal };

const HAS_OFFSET = /:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)$/;
/** How Foundation names a zone that is only an offset. */
const FIXED_OFFSET = /^GMT([+-]\d\d):?(\d\d)$/;

/** A moment on the clocks of a zone, by default the local one. */
export const inZone = (time: number, zone: string = localZone()): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone.replace(FIXED_OFFSET, '$1:$2'));

/** The moment that a `dateInput` begins. Without an offset it is read on the clocks of the zone. */
export function momentIn(iso: string, zone: string | undefined): number {
  if (zone === undefined || HAS_OFFSET.test(iso)) return startOf(iso);
  const clock = Temporal.PlainDateTime.from(isDateOnly(iso) ? `${iso}T00:00` : iso);
  return clock.toZonedDateTime(inZone(0, zone).timeZoneId).epochMilliseconds;
}

/** The IANA name as it is spelled. An abbreviation is refused: EST, for one, is an hour off New York all summer. */
export function checkZone(name: string): string {
  try {
    if (/\/|^(?:UTC|GMT)$/i.test(name.trim())) return inZone(0, name.trim().replaceAll(' ', '_')).timeZoneId;
  } catch {
    // Refused below.
  }
  throw new BiteError('invalid_params', `time_zone "${name}" is not an IANA zone.`, {
    fix: 'Name it like Europe/London, America/New_York or UTC.',
  });
}
