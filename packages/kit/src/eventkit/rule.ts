// From what a caller asks to a rule that EventKit stores whole. It silently drops the parts that it has no use
// for, so those are refused here. Loads Temporal: reach this module by `await import()`.
import { dateInput } from '@bite/host';
import { addDays, isDateOnly } from '../dates.ts';
import { invalid, present } from '../edits.ts';
import { type NativeRule, nativeRule } from '../eventkit.ts';
import { momentIn, type Temporal } from '../zones.ts';
import { dependsOnWeekStart, NUMBER_PARTS, type Recurrence, toRrule, WEEKDAYS } from './recurrence.ts';
import { slotsOf } from './slots.ts';

type Start = Temporal.ZonedDateTime;

const MOST_RRULE = 2000;
const MOST_INTERVAL = 999;
const MOST_COUNT = 100_000;
const PARTS = ['FREQ', 'INTERVAL', 'UNTIL', 'COUNT', 'WKST', 'BYDAY', ...Object.keys(NUMBER_PARTS)];

function splitRrule(rrule: string): Map<string, string> {
  if (rrule.length > MOST_RRULE) throw invalid(`rrule is longer than ${MOST_RRULE} characters.`);
  const parts = new Map<string, string>();
  const text = rrule.toUpperCase().replace(/\s/g, '');
  for (const part of text
    .replace(/^RRULE:/, '')
    .split(';')
    .filter(Boolean)) {
    const [, name = part, value] = /^(\w+)=(.+)$/.exec(part) ?? [];
    if (!PARTS.includes(name) || !value) throw invalid(`rrule has "${part}". EventKit stores ${PARTS.join(', ')}.`);
    if (parts.has(name)) throw invalid(`rrule has ${name} twice.`);
    parts.set(name, value);
  }
  return parts;
}

function wholeNumber(name: string, text: string | number, most: number, signed: boolean = false): number {
  const value = /^[+-]?\d+$/.test(String(text)) ? Number(text) : 0;
  if (value !== 0 && value <= most && value >= (signed ? -most : 1)) return value;
  throw invalid(`${name} is ${text}, but goes from 1 to ${most}${signed ? ', or back from -1' : ''}.`);
}

function weekday(text: string, frequency: NativeRule['frequency']): { day: number; week: number } {
  const day = WEEKDAYS.indexOf(text.slice(-2)) + 1;
  const week = text.slice(0, -2);
  if (day === 0) throw invalid(`BYDAY has "${text}". The days are ${WEEKDAYS.join(', ')}.`);
  if (!week) return { day, week: 0 };
  if (frequency === 'daily' || frequency === 'weekly') throw invalid(`BYDAY=${text} needs FREQ=MONTHLY or YEARLY.`);
  return { day, week: wholeNumber('The week in BYDAY', week, frequency === 'monthly' ? 5 : 53, true) };
}

/** A day alone includes all of that day, on the series' own clocks. */
const lastMoment = (until: string, start: Start): number =>
  isDateOnly(until) ? momentIn(addDays(until, 1), start.timeZoneId) - 1000 : momentIn(until, start.timeZoneId);

function untilPart(stamp: string): string {
  const iso = stamp.replace(/^(\d{4})(\d\d)(\d\d)/, '$1-$2-$3').replace(/T(\d\d)(\d\d)(\d\d)/, 'T$1:$2:$3');
  if (dateInput.safeParse(iso).success) return iso;
  throw invalid(`UNTIL is ${stamp}, but must be like 20300517 or 20300517T093000Z.`);
}

function parseRrule(rrule: string, start: Start): NativeRule {
  const parts = splitRrule(rrule);
  const read = <T>(name: string, parse: (text: string) => T): T | undefined => {
    const text = parts.get(name);
    return text === undefined ? undefined : parse(text);
  };
  const frequency = nativeRule.shape.frequency.safeParse(parts.get('FREQ')?.toLowerCase()).data;
  if (!frequency) throw invalid('rrule needs FREQ=DAILY, WEEKLY, MONTHLY or YEARLY; EventKit stores no other.');
  if (parts.has('UNTIL') && parts.has('COUNT')) throw invalid('rrule has both UNTIL and COUNT.');
  const rule: NativeRule = {
    frequency,
    interval: read('INTERVAL', (text) => wholeNumber('INTERVAL', text, MOST_INTERVAL)) ?? 1,
    weekdays: read('BYDAY', (text) => text.split(',').map((day) => weekday(day, frequency))),
    until: read('UNTIL', (text) => lastMoment(untilPart(text), start)),
    count: read('COUNT', (text) => wholeNumber('COUNT', text, MOST_COUNT)),
  };
  for (const [name, [field, most]] of Object.entries(NUMBER_PARTS)) {
    rule[field] = read(name, (text) => text.split(',').map((one) => wholeNumber(name, one, most, name !== 'BYMONTH')));
  }
  if (dependsOnWeekStart(rule) && (parts.get('WKST') ?? 'MO') !== 'MO') {
    throw invalid('EventKit starts weeks on Monday, so it cannot store this WKST.');
  }
  return rule;
}

/** The same dates in a form that EventKit keeps, where there is one. */
function storable(asked: NativeRule, start: Start): NativeRule {
  const rule = { ...asked };
  if (rule.frequency === 'daily' && rule.weekdays && rule.interval === 1) rule.frequency = 'weekly';
  const onStartDay = rule.month_days?.join() === String(start.day) && !rule.weekdays;
  if (rule.frequency === 'yearly' && rule.months && onStartDay) rule.month_days = undefined;

  const { frequency, weekdays, month_days, months, year_weeks, year_days, positions } = rule;
  const ofYear = months ?? year_weeks ?? year_days;
  const refuse = (part: string, allowed: string): Error => invalid(`EventKit stores ${part} only ${allowed}.`);
  if (weekdays && frequency === 'daily') throw refuse('BYDAY', 'in weekly, monthly and yearly rules');
  if (month_days && frequency !== 'monthly') throw refuse('BYMONTHDAY', 'in monthly rules');
  if (ofYear && frequency !== 'yearly') throw refuse('BYMONTH, BYWEEKNO and BYYEARDAY', 'in yearly rules');
  if (positions && !(weekdays ?? month_days ?? ofYear)) throw refuse('BYSETPOS', 'beside another BY part');
  return present(rule);
}

/** A start that is off its rule would become one stray occurrence. */
export function checkStart(rule: NativeRule, start: Start, name: string): void {
  const from = start.epochMilliseconds;
  if (rule.until !== undefined && rule.until < from) throw invalid(`The recurrence ends before ${name}.`);
  const pattern = { ...rule, interval: 1, until: undefined, count: undefined };
  if (slotsOf(pattern, start, from, from).length > 0) return;
  const [next] = slotsOf(pattern, start, from, start.add({ years: 8 }).epochMilliseconds);
  if (next === undefined) throw invalid(`No day fits ${toRrule(pattern)}.`);
  const day = start.add({ milliseconds: next - from }).toPlainDate();
  throw invalid(
    `${name} is on ${start.toPlainDate().toString()}, which does not fit ${toRrule(pattern)}.`,
    `Use ${day.toString()}, the next day that fits, or give another recurrence.`,
  );
}

export const keepsPattern = ({ freq, rrule }: Recurrence, current: NativeRule): boolean =>
  rrule === undefined && (freq === undefined || freq === current.frequency);

/** Without `rrule` or another `freq`, only the named parts of the `current` rule change. */
export function toRule(recurrence: Recurrence, start: Start, current?: NativeRule): NativeRule {
  const { freq, rrule, interval, until, count } = recurrence;
  const kept = current && keepsPattern(recurrence, current) ? current : undefined;
  const rule: NativeRule =
    rrule === undefined ? { ...(kept ?? { frequency: freq ?? 'weekly', interval: 1 }) } : parseRrule(rrule, start);
  if (freq && freq !== rule.frequency) throw invalid(`freq is ${freq}, but rrule is ${rule.frequency}.`);
  if (interval !== undefined) rule.interval = wholeNumber('interval', interval, MOST_INTERVAL);
  if (until !== undefined) Object.assign(rule, { until: lastMoment(until, start), count: undefined });
  else if (count !== undefined)
    Object.assign(rule, { count: wholeNumber('count', count, MOST_COUNT), until: undefined });
  return kept ? present(rule) : storable(rule, start);
}

/** A rule for one day of the week or the month moves with its start. */
export function followStart(rule: NativeRule, start: Start): NativeRule {
  if (rule.frequency === 'weekly' && rule.weekdays?.length === 1) {
    return { ...rule, weekdays: [{ day: (start.dayOfWeek % 7) + 1, week: 0 }] };
  }
  const [day = 0, ...others] = rule.month_days ?? [];
  return day > 0 && others.length === 0 && !rule.weekdays ? { ...rule, month_days: [start.day] } : rule;
}

/** What is left of a series that begins at `start`, from its occurrence at `slot` on. */
export function restOf(rule: NativeRule, start: Start, slot: number): NativeRule {
  if (rule.count === undefined) return rule;
  return { ...rule, count: rule.count - slotsOf(rule, start, start.epochMilliseconds, slot - 1).length };
}
