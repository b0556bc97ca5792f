import { dateInput, type WriteContext, writeTool, z } from '@bite/host';
import { checkEdit, differing, invalid, present } from '@bite/kit/edits';
import type { Shelves } from '@bite/kit/eventkit/places';
import { parseRecurrenceFlag } from '@bite/kit/eventkit/recurrence';
import { conflictsOf, conflictsOutput, placesOf } from '../conflicts.ts';
import { describeEvent, eventId, eventOutput } from '../event.ts';
import { type EventInput, eventInput, withFields } from '../fields.ts';
import { findEvent, lookUp } from '../lookup.ts';
import { changeNotice } from '../meeting.ts';
import { type EventFields, type NativeEvent, updateEvent } from '../methods.ts';
import { calendars } from '../places.ts';
import {
  describeScope,
  repeats,
  type Scope,
  type Span,
  reachOf,
  spanInput,
  stateIn,
  targetOf,
  unchanged,
} from '../scope.ts';

interface Write {
  scope: Scope;
  fields: EventFields;
}

async function write({ scope, fields }: Write, shelves: Shelves, context: WriteContext): Promise<NativeEvent> {
  const current = await unchanged(context, shelves, scope);
  if (Object.keys(fields).length === 0) return current.anchor;
  const { event } = await context.call(updateEvent, { ...targetOf(current, fields), fields });
  // The saved object may still have the slot from before its series moved.
  return scope.span !== 'this' && repeats(event) && !event.detached ? { ...event, occurrence: event.start } : event;
}

/** A new last day changes no occurrence before it, so the series need not be split. */
function spanFor(asked: Span, named: EventInput, clear: readonly string[]): Span {
  const only = (fields: object, name: string): boolean => Object.keys(present(fields)).join() === name;
  const endsSeries = clear.length === 0 && only(named, 'recurrence') && only(named.recurrence ?? {}, 'until');
  return asked === 'future' && endsSeries ? 'all' : asked;
}

function lossesOf({ span, anchor }: Scope, fields: EventFields): string[] {
  if (span === 'this' || !repeats(anchor)) return [];
  return [
    ...(span === 'future' ? ['The series stays split in two at that occurrence.'] : []),
    ...((fields.times ?? fields.days ?? fields.rules)
      ? ['Occurrences that had been changed or deleted one by one may follow the series again.']
      : []),
  ];
}

export const eventUpdate = writeTool({
  name: 'calendar_event_update',
  description:
    'Change an event; what is not named stays, and a new start keeps the length. In a series, give times for ' +
    'the occurrence that id names. span all with recurrence {until} ends a series. Attendees are notified.',
  effect: 'update',
  changes: 'apple',
  maySend: true,
  checkWith: 'calendar_events_search',
  input: z.object({
    id: z.string(),
    span: spanInput.default('this'),
    title: z.string().optional(),
    start: dateInput.optional(),
    ...eventInput.shape,
    clear: z.array(z.enum(['location', 'notes', 'url', 'alarms', 'recurrence', 'time_zone'])).optional(),
  }),
  output: z.object({
    event: eventOutput,
    span: spanInput.optional(),
    conflicts: conflictsOutput,
    warning: z.string().optional(),
  }),
  cli: {
    verb: 'calendar update-event',
    args: ['id'],
    parse: { recurrence: parseRecurrenceFlag },
    examples: ['ID --start "friday 11:00"', 'ID --span future --location "Room 4"', 'ID --clear alarms'],
  },
  core: true,
  untrusted: true,
  async plan({ id, span: asked, clear = [], ...named }, context) {
    checkEdit(named, clear);
    const shelves = await calendars.load(context);
    const event = await findEvent(context, shelves, id);
    const from = shelves.writable(event.calendar_id);
    const to = shelves.writable(named.calendar_id ?? from.id);
    const reach = await reachOf(context, shelves, event, spanFor(asked, named, clear));
    if (reach.span === 'this' && (named.recurrence || clear.includes('recurrence') || to !== from)) {
      throw invalid('One occurrence has no recurrence or calendar of its own.', 'Give span "future" or "all".');
    }

    const { checkPastStays, toEdit } = await import('../edit.ts');
    const edit = toEdit(named, clear, event, reach);
    if (asked === 'future') checkPastStays(edit, event, reach.first);
    const scope = { span: reach.span, anchor: reach.anchor };
    const before = { ...stateIn(reach), rules: edit.rules };
    const fields = differing<EventFields>({ ...edit.fields, calendar_id: to.id }, before);
    const { times: _times, days: _days, ...details } = fields;
    const after = withFields(event, { ...details, ...edit.when });
    const saved = withFields({ ...reach.anchor, rules: edit.rules }, fields);
    const conflicts = await conflictsOf(context, shelves, saved, after.start);
    const span = repeats(event) ? asked : undefined;
    const strays = Object.keys(fields).some((name) => name !== 'rules') ? reach.strays.map(eventId).join(', ') : '';
    const warning = strays ? `These were changed by themselves, and stay as they are: ${strays}` : undefined;
    // When a whole series moves, so do the slots that name its occurrences.
    const shown = { days: after.days, occurrence: edit.when ? after.start : event.occurrence };
    return {
      data: { scope, fields, before, shown, span, conflicts, warning },
      summary: `Change ${describeScope(reach)}`,
      preview: {
        before: describeEvent(event, shelves),
        after: describeEvent(after, shelves),
        span,
        conflicts,
        warning,
      },
      places: [from, to, ...placesOf(conflicts, shelves)],
      outgoing: changeNotice(reach, fields),
    };
  },
  async commit(data, context) {
    const shelves = await calendars.load(context);
    const saved = await write(data, shelves, context);
    context.keep(saved);
    const named =
      data.scope.span === 'all' && repeats(saved)
        ? await lookUp(context, shelves, eventId({ ...data.shown, id: saved.id })).catch(() => undefined)
        : undefined;
    return {
      event: describeEvent(named ?? saved, shelves, true),
      span: data.span,
      conflicts: data.conflicts,
      warning: data.warning,
    };
  },
  undo: {
    async plan({ data, kept }, context) {
      // What a split leaves from that occurrence on is a whole series.
      const span = data.scope.span === 'this' ? 'this' : 'all';
      const scope = await unchanged(context, await calendars.load(context), { span, anchor: kept as NativeEvent });
      const fields = differing(data.before, stateIn(scope));
      return {
        data: { scope, fields },
        summary: `Change ${describeScope(data.scope)} back`,
        losses: lossesOf(data.scope, fields),
        outgoing: changeNotice(scope, fields),
      };
    },
    async commit(data: Write, context) {
      return { id: eventId(await write(data, await calendars.load(context), context)) };
    },
  },
});
