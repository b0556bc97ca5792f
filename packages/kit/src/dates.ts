const pad = (value: number, width: number = 2): string => String(value).padStart(width, '0');

export const DAY_MS = 86_400_000;

export const isDateOnly = (iso: string): boolean => iso.length === 'YYYY-MM-DD'.length;

/** The local day, as `YYYY-MM-DD`. */
export function formatDay(time: number): string {
  const date = new Date(time);
  return `${pad(date.getFullYear(), 4)}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}

/** ISO 8601 in whole seconds, with the local offset. */
export function formatTime(time: number): string {
  const east = -Math.round(new Date(time).getTimezoneOffset());
  const clock = new Date(time + east * 60_000).toISOString().slice(0, -'.000Z'.length);
  return `${clock}${east < 0 ? '-' : '+'}${pad(Math.floor(Math.abs(east) / 60))}:${pad(Math.abs(east) % 60)}`;
}

/** The moment that a `dateInput` begins. Without an offset it is local; `Date` would read a bare day as UTC. */
export const startOf = (iso: string): number => Date.parse(isDateOnly(iso) ? `${iso}T00:00` : iso.replace(' ', 'T'));

/** The last millisecond of a `dateInput` as an upper bound: a day includes all of it. */
export const endOf = (iso: string): number => (isDateOnly(iso) ? startOf(addDays(iso, 1)) - 1 : startOf(iso));

/** Counts calendar days, whatever the clocks do. */
export const addDays = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 'YYYY-MM-DD'.length);
