import { isDeepStrictEqual } from 'node:util';
import { type ReadContext, z } from '@bite/host';
import { changedSince } from '@bite/kit/edits';
import type { Shelves } from '@bite/kit/eventkit/places';
import { eventId, seriesId } from './event.ts';
import { stateOf } from './fields.ts';
import { firstOf, LONGEST_SLICE_MS, lookUp, occurrencesNear } from './lookup.ts';
import type { EventFields, NativeEvent, Target } from './methods.ts';

export const spanInput = z.enum(['this', 'future', 'all']);
export type Span = z.output<typeof spanInput>;

/** What a write reaches. An event that does not repeat counts as the whole of a series. */
export interface Scope {
  span: Span;
  /** The occurrence that EventKit is given: for `all`, the first that follows the series. */
  anchor: NativeEvent;
}

export const repeats = (event: NativeEvent): boolean => event.occurrence !== undefined;

export interface Reach extends Scope {
  /** The first occurrence that still follows the series. */
  first: NativeEvent;
  /** Changed occurrences that the span takes in, but that come before the anchor and so escape EventKit's span. */
  strays: NativeEvent[];
}

const slotOf = (event: NativeEvent): number => event.occurrence ?? event.start;

/** What a write reaches that names `event`. */
export async function reachOf(context: ReadContext, shelves: Shelves, event: NativeEvent, span: Span): Promise<Reach> {
  if (!repeats(event) || span === 'this') {
    return { span: repeats(event) ? 'this' : 'all', anchor: event, first: event, strays: [] };
  }
  // An invitation to one occurrence of someone else's series has no first occurrence here.
  const start = slotOf((await firstOf(context, shelves, seriesId(event))) ?? event);
  const early = await occurrencesNear(context, shelves, seriesId(event), start, LONGEST_SLICE_MS / 2);
  const first = early.sort((a, b) => slotOf(a) - slotOf(b)).find(({ detached }) => !detached) ?? event;
  if (span === 'future' && slotOf(event) > slotOf(first)) return { span, anchor: event, first, strays: [] };
  const from = span === 'all' ? -Infinity : slotOf(event);
  const strays = early.filter((one) => slotOf(one) >= from && slotOf(one) < slotOf(first));
  return { span: 'all', anchor: first, first, strays };
}

export function targetOf({ span, anchor }: Scope, fields: EventFields = {}): Target {
  if (repeats(anchor)) return { id: anchor.id, start: anchor.start, span: span === 'this' ? 'this' : 'future' };
  return { id: anchor.id, span: fields.rules?.length ? 'future' : 'this' };
}

/** What a write of this scope can change. One occurrence has no rule of its own. */
export const stateIn = ({ span, anchor }: Scope): EventFields =>
  stateOf(span === 'this' ? { ...anchor, rules: [] } : anchor);

const guests = ({ attendees = [] }: NativeEvent): string[] => attendees.map(({ url }) => url).sort();

/** The same scope, read again. Throws `conflict` if the event or its guest list is no longer what it was. */
export async function unchanged(context: ReadContext, shelves: Shelves, scope: Scope): Promise<Scope> {
  const { span, anchor: was } = scope;
  const anchor = await lookUp(context, shelves, eventId(was));
  const same = anchor && isDeepStrictEqual([stateIn({ span, anchor }), guests(anchor)], [stateIn(scope), guests(was)]);
  if (!same) throw changedSince('The event');
  return { span, anchor };
}

/** For a summary: the title, and how much of its series. */
export function describeScope({ span, anchor }: Scope): string {
  const title = `"${anchor.title}"`;
  if (!repeats(anchor)) return title;
  return { this: `one occurrence of ${title}`, future: `future occurrences of ${title}`, all: `the series ${title}` }[
    span
  ];
}
