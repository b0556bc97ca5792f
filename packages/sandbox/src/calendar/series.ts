// How EventKit expands a series, and what a save or a remove does to it.
import { detachedId } from '@bite/app-calendar/lookup';
import type { EventFields, NativeEvent } from '@bite/app-calendar/methods';
import { addDays, DAY_MS, endOf, formatDay, startOf } from '@bite/kit/dates';
import { restOf } from '@bite/kit/eventkit/rule';
import { slotsOf } from '@bite/kit/eventkit/slots';
import { inZone } from '@bite/kit/zones';
import { newId, saved } from '../items.ts';
import type { Series } from './state.ts';

const CENTURY_MS = 36_525 * DAY_MS;

/** An all-day event lies on its days in whatever zone the Mac is in now. */
const placed = (event: NativeEvent): NativeEvent =>
  event.days ? { ...event, start: startOf(event.days.first), end: endOf(event.days.last) - 999 } : event;

const keyOf = ({ days }: NativeEvent, slot: number): string => (days ? formatDay(slot) : String(slot));
const slotOf = ({ days }: NativeEvent, key: string): number => (days ? startOf(key) : Number(key));

function inSlot(master: NativeEvent, slot: number): NativeEvent {
  const { start, end, days } = master;
  if (!days) return { ...master, occurrence: slot, start: slot, end: slot + end - start };
  const first = formatDay(slot);
  const last = addDays(first, (Date.parse(days.last) - Date.parse(days.first)) / DAY_MS);
  return placed({ ...master, occurrence: slot, days: { first, last } });
}

export const detachedOf = ({ master, exceptions = {} }: Series): NativeEvent[] =>
  Object.entries(exceptions).flatMap(([key, event]) => {
    const occurrence = slotOf(master, key);
    const id = detachedId(master.id, occurrence, master.time_zone !== undefined);
    return event ? placed({ ...event, id, occurrence, detached: true, rules: undefined }) : [];
  });

export function occurrences(series: Series, from: number, to: number): NativeEvent[] {
  const master = placed(series.master);
  const inRange = ({ start, end }: NativeEvent): boolean => start < to && end > from;
  if (!master.rules) return inRange(master) ? [master] : [];
  const { exceptions = {} } = series;
  const start = inZone(master.start, master.time_zone);
  const earliest = from - (master.end - master.start) - DAY_MS;
  const regular = master.rules
    .flatMap((rule) => slotsOf(rule, start, earliest, to))
    .filter((slot) => !(keyOf(master, slot) in exceptions))
    .map((slot) => inSlot(master, slot));
  return [...regular, ...detachedOf(series)].filter(inRange);
}

export function firstOccurrence(series: Series): NativeEvent | undefined {
  const { start } = placed(series.master);
  for (let reach = DAY_MS; reach < CENTURY_MS; reach *= 8) {
    const found = occurrences(series, start - reach, start + reach);
    if (found.length > 0) return found.sort((a, b) => (a.occurrence ?? 0) - (b.occurrence ?? 0))[0];
  }
  return undefined;
}

export function withFields(event: NativeEvent, { times, days, ...details }: EventFields): NativeEvent {
  const when = (times ?? days) && { time_zone: undefined, days, ...times };
  return placed(saved(event, { ...details, ...when }));
}

export const withException = ({ master, exceptions }: Series, slot: number, event: NativeEvent | null): Series => ({
  master,
  exceptions: { ...exceptions, [keyOf(master, slot)]: event },
});

/** The part before a slot, if any of it is left, and the part from that slot on. */
export function split(series: Series, slot: number): { head?: Series; tail: Series } {
  const master = placed(series.master);
  const exceptions = Object.entries(series.exceptions ?? {});
  const part = (later: boolean): Series['exceptions'] =>
    Object.fromEntries(exceptions.filter(([key]) => slotOf(master, key) >= slot === later));
  const isFirst = firstOccurrence(series)?.occurrence === slot;
  const start = inZone(master.start, master.time_zone);
  const rest = { id: isFirst ? master.id : newId(), rules: master.rules?.map((rule) => restOf(rule, start, slot)) };
  const ended = master.rules?.map((rule) => ({ ...rule, count: undefined, until: slot - 1000 }));
  return {
    head: isFirst ? undefined : { master: saved(master, { rules: ended }), exceptions: part(false) },
    tail: { master: { ...inSlot(master, slot), ...rest, occurrence: undefined }, exceptions: part(true) },
  };
}

/** An exception takes the changes to what it still shares with its series. It does not outlive its slot. */
export function changed({ master: was, exceptions = {} }: Series, fields: EventFields): Series {
  const master = withFields(was, fields);
  const start = inZone(master.start, master.time_zone);
  const kept = Object.entries(exceptions).flatMap(([key, event]) => {
    const slot = slotOf(was, key);
    const survives =
      keyOf(master, slot) === key && master.rules?.some((rule) => slotsOf(rule, start, slot, slot).length > 0);
    const shared = (Object.keys(fields) as (keyof EventFields)[])
      .filter((name) => name !== 'times' && name !== 'days')
      .filter((name) => JSON.stringify(event?.[name]) === JSON.stringify(was[name]));
    const details = Object.fromEntries(shared.map((name) => [name, fields[name]]));
    return survives ? [[key, event && withFields(event, details)] as const] : [];
  });
  return { master, exceptions: Object.fromEntries(kept) };
}
