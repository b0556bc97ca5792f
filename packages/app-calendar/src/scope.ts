import { isDeepStrictEqual } from 'node:util';
import { type ReadContext, z } from '@bite/host';
import { changedSince } from '@bite/kit/edits';
import type { Shelves } from '@bite/kit/eventkit/places';
import { eventId } from './event.ts';
import { stateOf } from './fields.ts';
import { firstOf, lookUp } from './lookup.ts';
import type { EventFields, NativeEvent, Target } from './methods.ts';

export const spanInput = z.enum(['this', 'future', 'all']);
export type Span = z.output<typeof spanInput>;

/** What a write reaches. An event that does not repeat counts as the whole of a series. */
export interface Scope {
  span: Span;
  /** The occurrence that EventKit is given: for `all`, the first. */
  anchor: NativeEvent;
}

export const repeats = (event: NativeEvent): boolean => event.occurrence !== undefined;

/** The scope of a write that names `event`, and the first occurrence of its series. */
export async function scopeOf(
  context: ReadContext,
  shelves: Shelves,
  event: NativeEvent,
  span: Span,
): Promise<Scope & { first: NativeEvent }> {
  if (!repeats(event)) return { span: 'all', anchor: event, first: event };
  // An invitation to one occurrence of someone else's series has no first occurrence here.
  const first = (await firstOf(context, shelves, event.id)) ?? event;
  const whole = span === 'all' || (span === 'future' && first.occurrence === event.occurrence);
  return whole ? { span: 'all', anchor: first, first } : { span, anchor: event, first };
}

export function targetOf({ span, anchor }: Scope, fields: EventFields = {}): Target {
  if (span !== 'all') return { id: anchor.id, start: anchor.start, span };
  return { id: anchor.id, span: repeats(anchor) || fields.rules?.length ? 'future' : 'this' };
}

/** What a write of this scope can change. One occurrence has no rule of its own. */
export const stateIn = ({ span, anchor }: Scope): EventFields =>
  stateOf(span === 'this' ? { ...anchor, rules: [] } : anchor);

const guests = ({ attendees = [] }: NativeEvent): string[] => attendees.map(({ url }) => url).sort();

/** The same scope, read again. Throws `conflict` if the event or its guest list is no longer what it was. */
export async function unchanged(context: ReadContext, shelves: Shelves, scope: Scope): Promise<Scope> {
  const { span, anchor: was } = scope;
  const anchor = await (span === 'all' ? firstOf(context, shelves, was.id) : lookUp(context, shelves, eventId(was)));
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
