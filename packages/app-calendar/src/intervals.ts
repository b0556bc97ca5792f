import type { Interval } from './lookup.ts';

/** In order, with those that touch or overlap joined and the empty ones gone. */
export function merge(intervals: readonly Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const { start, end } of intervals.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (end <= start) continue;
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** The parts of the range that none of the intervals covers. */
export function gaps(intervals: readonly Interval[], range: Interval): Interval[] {
  const free: Interval[] = [];
  let start = range.start;
  for (const taken of [...merge(intervals), { start: range.end, end: range.end }]) {
    const end = Math.min(taken.start, range.end);
    if (end > start) free.push({ start, end });
    start = Math.max(start, taken.end);
  }
  return free;
}
