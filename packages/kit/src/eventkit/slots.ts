// Loads the recurrence library: reach this module by `await import()`.
import { RRuleTemporal } from 'rrule-temporal';
import type { NativeRule } from '../eventkit.ts';
import type { Temporal } from '../zones.ts';
import { toRrule } from './recurrence.ts';

/** The moments from `from` to `to`, both included, on which a rule falls when it is counted from `start`. */
export const slotsOf = (rule: NativeRule, start: Temporal.ZonedDateTime, from: number, to: number): number[] =>
  new RRuleTemporal({ rruleString: toRrule(rule), dtstart: start, tzid: start.timeZoneId, maxIterations: 100_000 })
    .between(new Date(from), new Date(to), true)
    .map((slot) => slot.epochMilliseconds);
