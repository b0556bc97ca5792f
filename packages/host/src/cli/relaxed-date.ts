import type { ParsedComponents } from 'chrono-node';
import * as chrono from 'chrono-node/en';
import { isIsoDate } from '../api/date-input.ts';
import { BiteError } from '../api/errors.ts';

const MOST_CHARACTERS = 100;
const TONIGHT_HOUR = 20;
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];

const pad = (value: number | null, width: number = 2): string => String(value).padStart(width, '0');

const unreadable = (text: string, why: string): BiteError =>
  new BiteError('invalid_params', `"${text}" ${why}.`, {
    fix: 'Write it as 2030-05-17, "2030-05-17 14:30", "tomorrow 2:30pm", "friday 9am" or "in 2 hours".',
  });

/** Spells out the short forms that chrono does not know: `in 5m`, `today 0900`, `9.30am`. */
const spelledOut = (text: string): string =>
  text
    .replace(
      /^in ?(\d+) ?([a-z]+)$/,
      (_all, count: string, unit: string) =>
        `in ${count} ${{ m: 'minutes', h: 'hours', d: 'days', w: 'weeks' }[unit] ?? unit}`,
    )
    .replace(
      /^((?:today|tonight|tomorrow|yesterday|(?:next |last |this )?(?:sun|mon|tue|wed|thu|fri|sat)[a-z]*)(?: at)?) ([01]\d|2[0-3])([0-5]\d)$/,
      '$1 $2:$3',
    )
    .replace(/(?<![\d.])(\d\d?)\.([0-5]\d)(?= ?[ap]m\b)/, '$1:$2');

function refuseDoubleReading(text: string, words: string, start: ParsedComponents): void {
  const [, first, second] = (/(?<![\d/.-])(\d\d?)[/.-](\d\d?)(?![\d:])/.exec(words) ?? []).map(Number);
  if (first && second && first <= 12 && second <= 12 && first !== second) {
    throw unreadable(text, 'could have the day or the month first');
  }
  const weekday = WEEKDAYS.findIndex((name) => words.startsWith(name));
  if (weekday >= 0 && weekday !== start.date().getDay())
    throw unreadable(text, 'names a weekday that is not that date');
  if (/^tonight .*\d ?am$/.test(words)) throw unreadable(text, 'could be today or tomorrow');
  const hour = start.get('hour') ?? 0;
  if (
    start.isCertain('hour') &&
    hour >= 1 &&
    hour <= 12 &&
    /\bat \d\d?$/.test(words) &&
    !/night|morning|evening/.test(words)
  ) {
    throw unreadable(text, 'could be in the morning or after noon');
  }
}

/**
 * Turns a date as people type it into ISO 8601. A day without a clock stays a day, and a bare weekday
 * is the next one. Text that is read only in part, or in two ways, is refused.
 */
export function readRelaxedDate(text: string, now: Date = new Date()): string {
  if (isIsoDate(text.trim())) return text.trim();
  if (text.length > MOST_CHARACTERS) throw unreadable(`${text.slice(0, 20)}…`, 'is too long for a date');
  const words = spelledOut(text.normalize('NFKC').trim().toLowerCase().replaceAll(/\s+/g, ' '));
  // chrono would find another order in which an impossible ISO date exists.
  if (/^\d{4}-\d\d-\d\d/.test(words) && !isIsoDate(words.slice(0, 10)))
    throw unreadable(text, 'is not a day that exists');

  // From tomorrow's start, so that today's weekday means a week from now.
  const weekdayOnly =
    WEEKDAYS.some((name) => words.startsWith(name)) &&
    !/^\w+,? (\d+(st|nd|rd|th)? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/.test(words);
  const reference = weekdayOnly ? new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1) : now;
  const [result, another] = chrono.parse(words, reference, { forwardDate: weekdayOnly });
  if (!result) throw unreadable(text, 'is not a date that bite can read');
  if (another || result.end || result.text.length !== words.length) throw unreadable(text, 'can be read only in part');
  const { start } = result;
  refuseDoubleReading(text, words, start);

  const date = start.date();
  if (start.isCertain('timezoneOffset')) return `${date.toISOString().slice(0, 19)}Z`;
  const day = `${pad(start.get('year'), 4)}-${pad(start.get('month'))}-${pad(start.get('day'))}`;
  if (words === 'tonight') return `${day}T${TONIGHT_HOUR}:00:00`;
  const hasClock = start.isCertain('hour') || /^in |noon|morning|evening|night/.test(words);
  const evening = words.startsWith('tonight') && date.getHours() >= 1 && date.getHours() < 12 ? 12 : 0;
  return hasClock
    ? `${day}T${pad((start.get('hour') ?? 0) + evening)}:${pad(start.get('minute'))}:${pad(start.get('second'))}`
    : day;
}
