import { dateInput, z } from '@bite/host';
import { formatTime } from '../dates.ts';
import { type NativeRule, nativeRule } from '../eventkit.ts';

export const recurrenceInput = z.strictObject({
  freq: nativeRule.shape.frequency.optional(),
  interval: z.int().min(1).optional(),
  until: dateInput.optional(),
  count: z.int().min(1).optional(),
  rrule: z.string().optional().describe('Like FREQ=MONTHLY;BYDAY=-1FR'),
});
export type Recurrence = z.output<typeof recurrenceInput>;

export const recurrenceOutput = z.object({
  freq: z.string(),
  interval: z.number(),
  until: z.string().optional(),
  count: z.number().optional(),
  rrule: z.string(),
});

/** For a terminal: `weekly`, an RRULE, or the JSON object. */
export function parseRecurrenceFlag(text: string): unknown {
  if (text.trimStart().startsWith('{')) return text;
  return text.includes('=') ? { rrule: text } : { freq: text.toLowerCase() };
}

/** In EventKit's order: Sunday is day 1. */
export const WEEKDAYS = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];

/** The parts of an RRULE that list numbers: each one's field, and how far from 0 it may go. */
export const NUMBER_PARTS = {
  BYMONTHDAY: ['month_days', 31],
  BYMONTH: ['months', 12],
  BYWEEKNO: ['year_weeks', 53],
  BYYEARDAY: ['year_days', 366],
  BYSETPOS: ['positions', 366],
} as const;

/** As iCalendar writes a moment: `20300517T093000Z`. */
export const utcStamp = (time: number): string => new Date(time).toISOString().replace(/[-:]|\.\d+/g, '');

/** The first day of the week decides the dates only where whole weeks are skipped or counted. */
export const dependsOnWeekStart = (rule: NativeRule): boolean =>
  rule.year_weeks !== undefined ||
  (rule.frequency === 'weekly' && rule.interval > 1 && (rule.weekdays?.length ?? 0) > 1);

export function toRrule(rule: NativeRule): string {
  const parts = {
    FREQ: rule.frequency.toUpperCase(),
    INTERVAL: rule.interval > 1 && rule.interval,
    BYDAY: rule.weekdays?.map(({ day, week }) => `${week || ''}${WEEKDAYS[day - 1]}`).join(),
    ...Object.fromEntries(Object.entries(NUMBER_PARTS).map(([name, [field]]) => [name, rule[field]?.join()])),
    WKST: rule.week_start && dependsOnWeekStart(rule) && WEEKDAYS[rule.week_start - 1],
    UNTIL: rule.until !== undefined && utcStamp(rule.until),
    COUNT: rule.count,
  };
  return Object.entries(parts)
    .flatMap(([name, value]) => (value ? [`${name}=${value}`] : []))
    .join(';');
}

export const describeRule = (rule: NativeRule): z.output<typeof recurrenceOutput> => ({
  freq: rule.frequency,
  interval: rule.interval,
  ...(rule.until !== undefined && { until: formatTime(rule.until) }),
  ...(rule.count !== undefined && { count: rule.count }),
  rrule: toRrule(rule),
});
