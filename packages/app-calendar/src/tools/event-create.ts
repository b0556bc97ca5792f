import { dateInput, type ReadContext, writeTool, z } from '@bite/host';
import { changedSince } from '@bite/kit/edits';
import { parseRecurrenceFlag } from '@bite/kit/eventkit/recurrence';
import { conflictsOf, conflictsOutput, placesOf } from '../conflicts.ts';
import { describeEvent, eventOutput, seriesId } from '../event.ts';
import { eventInput, withFields } from '../fields.ts';
import { LONGEST_SLICE_MS, occurrencesNear } from '../lookup.ts';
import { createEvent, deleteEvent, type NativeEvent } from '../methods.ts';
import { calendars, defaultCalendar } from '../places.ts';
import { describeScope, repeats, type Scope, targetOf, unchanged } from '../scope.ts';

/** Deleting the series would also delete what was done to its occurrences one by one. */
async function untouched(context: ReadContext, made: NativeEvent): Promise<Scope> {
  const shelves = await calendars.load(context);
  const scope = await unchanged(context, shelves, { span: 'all', anchor: made });
  if (!repeats(made)) return scope;
  const reach = LONGEST_SLICE_MS / 2;
  const gist = (one: NativeEvent): string => JSON.stringify([one.title, one.location, one.notes, one.attendees]);
  const occurrences = await occurrencesNear(context, shelves, seriesId(made), made.start + reach, reach);
  if (occurrences.some((one) => one.detached && (one.start !== one.occurrence || gist(one) !== gist(made)))) {
    throw changedSince('An occurrence of the event');
  }
  return scope;
}

export const eventCreate = writeTool({
  name: 'calendar_event_create',
  description:
    'Create an event and report conflicts. A date-only start makes it all-day, with end as the last day. ' +
    'Times without an offset are in time_zone (IANA). Cannot invite attendees.',
  effect: 'create',
  changes: 'apple',
  checkWith: 'calendar_events_search',
  input: z.object({ title: z.string(), start: dateInput, ...eventInput.shape }),
  output: z.object({ event: eventOutput, conflicts: conflictsOutput }),
  cli: {
    verb: 'calendar create-event',
    parse: { recurrence: parseRecurrenceFlag },
    examples: [
      '--title Lunch --start "tomorrow 12:30" --duration-minutes 45',
      '--title Review --start "2030-01-25 15:00" --recurrence "FREQ=MONTHLY;BYDAY=-1FR"',
    ],
  },
  core: true,
  untrusted: true,
  async plan(input, context) {
    const fields = (await import('../edit.ts')).toNewEvent(input);
    const shelves = await calendars.load(context);
    const shelf = shelves.writable(input.calendar_id ?? defaultCalendar(context, shelves)?.id);
    const draft = withFields({ id: '', calendar_id: shelf.id, title: '', start: 0, end: 0 }, fields);
    const conflicts = await conflictsOf(context, shelves, draft);
    return {
      data: { fields: { ...fields, calendar_id: shelf.id }, conflicts },
      summary: `Create the event "${input.title}" in ${shelf.name}`,
      preview: { would_create: { ...describeEvent(draft, shelves), id: undefined }, conflicts },
      places: [shelf, ...placesOf(conflicts, shelves)],
    };
  },
  async commit({ fields, conflicts }, context) {
    const shelves = await calendars.load(context);
    const { event } = await context.call(createEvent, { fields });
    context.keep(event);
    return { event: describeEvent(event, shelves, true), conflicts };
  },
  undo: {
    async plan({ kept }, context) {
      const scope = await untouched(context, kept as NativeEvent);
      return { data: scope.anchor, summary: `Delete ${describeScope(scope)}` };
    },
    async commit(made: NativeEvent, context) {
      await context.call(deleteEvent, targetOf(await untouched(context, made)));
    },
  },
});
