import { BiteError, type Reversal, type ReadContext, writeTool, z } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import { describeEvent, eventId, seriesId } from '../event.ts';
import { findEvent, lookUp, occurrencesNear } from '../lookup.ts';
import { changeNotice, removalNotice } from '../meeting.ts';
import { createEvent, deleteEvent, type EventFields, type NativeEvent, updateEvent } from '../methods.ts';
import { calendars } from '../places.ts';
import { describeScope, repeats, type Scope, reachOf, spanInput, stateIn, targetOf, unchanged } from '../scope.ts';

/** With `series`, the fields lengthen what is left of it. Without, they make a new event. */
interface Restore {
  fields: EventFields;
  series?: Scope;
}

const EXCEPTIONS = 'What was done to single occurrences: changed ones are lost, and deleted ones can return.';

function remake(scope: Scope): Reversal<Restore> {
  const { span, anchor } = scope;
  const losses = [
    anchor.attendees && 'Its organizer and attendees: macOS lets no program invite people.',
    anchor.location_alarms && 'Its location alarms.',
    repeats(anchor) && (span === 'this' ? 'Its place in the series: it comes back as an event by itself.' : EXCEPTIONS),
    'Any attachments and travel time.',
  ].filter((loss) => typeof loss === 'string');
  return { data: { fields: stateIn(scope) }, summary: `Create ${describeScope(scope)} again`, losses };
}

async function lengthen(
  deleted: Scope,
  was: NativeEvent,
  left: NativeEvent,
  context: ReadContext,
): Promise<Reversal<Restore>> {
  const series = await unchanged(context, await calendars.load(context), { span: 'all', anchor: left });
  const fields = { rules: was.rules };
  return {
    data: { fields, series },
    summary: `Bring back ${describeScope(deleted)}`,
    losses: [EXCEPTIONS],
    outgoing: changeNotice(series, fields),
  };
}

export const eventDelete = writeTool({
  name: 'calendar_event_delete',
  description: 'Delete an event, or by span part of its series. Attendees are notified.',
  effect: 'destroy',
  changes: 'apple',
  maySend: true,
  checkWith: 'calendar_event_get',
  input: z.object({ id: z.string(), span: spanInput.default('this') }),
  output: z.object({ deleted: z.boolean(), id: z.string(), span: spanInput.optional() }),
  cli: { verb: 'calendar delete-event', args: ['id'], examples: ['ID --yes', 'ID --span future --yes'] },
  core: true,
  untrusted: true,
  async plan({ id, span: asked }, context) {
    const shelves = await calendars.load(context);
    const event = await findEvent(context, shelves, id);
    const shelf = shelves.writable(event.calendar_id);
    const { first, strays, ...scope } = await reachOf(context, shelves, event, asked);
    const span = repeats(event) ? asked : undefined;
    const outgoing = removalNotice(scope);
    return {
      data: { id, span, scope, first, strays },
      summary: `Delete ${describeScope(scope)}`,
      preview: { would_delete: describeEvent(event, shelves), span, notifies: outgoing?.recipients },
      places: [shelf],
      outgoing,
    };
  },
  async commit({ id, span, scope, first, strays }, context) {
    const shelves = await calendars.load(context);
    const { anchor } = await unchanged(context, shelves, scope);
    for (const stray of strays) await context.call(deleteEvent, targetOf({ span: 'this', anchor: stray }));
    await context.call(deleteEvent, targetOf({ ...scope, anchor }));
    const near = await occurrencesNear(context, shelves, seriesId(anchor), anchor.start, DAY_MS);
    if (near.some((one) => eventId(one) === eventId(anchor))) {
      throw new BiteError('save_failed', 'Calendar reported no error, but the event is still there.');
    }
    if (scope.span === 'future') context.keep(await lookUp(context, shelves, eventId(first)));
    return { deleted: true, id, span };
  },
  undo: {
    plan: ({ data, kept }, context) =>
      kept ? lengthen(data.scope, data.first, kept as NativeEvent, context) : remake(data.scope),
    async commit({ fields, series }: Restore, context) {
      const shelves = await calendars.load(context);
      shelves.writable(series?.anchor.calendar_id ?? fields.calendar_id);
      const { event } = series
        ? await context.call(updateEvent, { ...targetOf(await unchanged(context, shelves, series)), fields })
        : await context.call(createEvent, { fields });
      return { id: eventId(event) };
    },
  },
});
