import { DAY_MS, endOf, isDateOnly, startOf } from '@bite/kit/dates';
import { invalid } from '@bite/kit/edits';
import type { Interval } from './lookup.ts';

const MOST_YEARS = 200;

/** A day as the upper bound includes that day. */
export const upperBound = (to: string): number => (isDateOnly(to) ? endOf(to) + 1 : startOf(to));

export function checkRange(start: number, end: number): Interval {
  if (end < start) throw invalid('to is before from.');
  if (end - start > MOST_YEARS * 366 * DAY_MS) throw invalid(`from and to are over ${MOST_YEARS} years apart.`);
  return { start, end };
}
