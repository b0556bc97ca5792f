import { seriesId } from '@bite/app-calendar/event';
import {
  calendarRevision,
  createEvent,
  deleteEvent,
  type EventFields,
  firstEvent,
  listCalendars,
  listEvents,
  listOutlines,
  type NativeEvent,
  type Target,
  updateEvent,
} from '@bite/app-calendar/methods';
import { BiteError, followSystemZone, type z } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import { type Handler, handle, type Mac } from '../app.ts';
import { checkWritable, newId, notFound, saveFailed } from '../items.ts';
import { changed, detachedOf, firstOccurrence, occurrences, split, withException, withFields } from './series.ts';
import { calendarsOf, type Series, seriesOf } from './state.ts';

export function handlers(mac: Mac): Handler[] {
  const calendars = calendarsOf(mac);
  const store = seriesOf(mac);

  /** A series that has no occurrence left is gone. */
  function put(series: Series): NativeEvent | undefined {
    const first = firstOccurrence(series);
    if (first) store.put(series.master.id, series);
    else store.delete(series.master.id);
    return first;
  }

  function search({ from, to, calendar_ids, series_id }: z.output<typeof listEvents.params>): NativeEvent[] {
    if (to - from > 1460 * DAY_MS) throw new BiteError('invalid_params', 'The range is over four years.');
    const wanted = ({ master }: Series): boolean =>
      calendar_ids.includes(master.calendar_id) && (series_id === undefined || master.id === series_id);
    return store.all().flatMap((series) => (wanted(series) ? occurrences(series, from, to) : []));
  }

  function locate({ id, start }: Target): { series: Series; event: NativeEvent } {
    const series = store.get(seriesId({ id }));
    const near = series && (start === undefined ? [] : occurrences(series, start - DAY_MS, start + DAY_MS));
    const event =
      series && start === undefined
        ? firstOccurrence(series)
        : near?.find((one) => one.id === id && one.start === start);
    if (!series || !event) throw notFound('event');
    checkWritable(calendars, event.calendar_id);
    return { series, event };
  }

  function update(target: Target, fields: EventFields): NativeEvent | undefined {
    const { series, event } = locate(target);
    if (fields.calendar_id !== undefined) {
      checkWritable(calendars, fields.calendar_id);
      if (event.organizer && !event.organizer.me) throw saveFailed('Invitations cannot be moved.', 12);
    }
    const slot = event.occurrence;
    if (slot === undefined) return put(changed(series, fields));
    if (target.span === 'this') {
      if (fields.rules ?? fields.calendar_id) throw saveFailed('The span is not valid.', 13);
      const moved = withFields(event, fields);
      const next = withException(series, slot, moved);
      put(next);
      return occurrences(next, moved.start - DAY_MS, moved.start + DAY_MS).find((one) => one.occurrence === slot);
    }
    const { head, tail } = split(series, slot);
    if (head) put(head);
    return put(changed(tail, fields));
  }

  function remove(target: Target): void {
    const { series, event } = locate(target);
    const slot = event.occurrence;
    const left =
      slot === undefined
        ? undefined
        : target.span === 'this'
          ? withException(series, slot, null)
          : split(series, slot).head;
    if (left) put(left);
    else store.delete(series.master.id);
  }

  function result(event: NativeEvent | undefined): { event: NativeEvent } {
    if (!event) throw saveFailed('The event has no occurrence.', 5);
    return { event };
  }

  return [
    handle(listCalendars, () => {
      followSystemZone();
      return { calendars: [...calendars.all()], default_id: calendars.all()[0]?.id };
    }),
    handle(calendarRevision, () => ({ revision: mac.revision() })),
    handle(listEvents, (params) => ({ events: search(params) })),
    handle(listOutlines, (params) => listOutlines.result.parse({ events: search(params) })),
    handle(firstEvent, ({ id }) => {
      const series = store.get(seriesId({ id }));
      if (!series) return {};
      return {
        event: id === series.master.id ? firstOccurrence(series) : detachedOf(series).find((one) => one.id === id),
      };
    }),
    handle(createEvent, ({ fields }) => {
      const { id: calendar_id } = checkWritable(calendars, fields.calendar_id);
      return result(put({ master: withFields({ id: newId(), calendar_id, title: '', start: 0, end: 0 }, fields) }));
    }),
    handle(updateEvent, ({ fields, ...target }) => result(update(target, fields))),
    handle(deleteEvent, (target) => {
      remove(target);
      return {};
    }),
  ];
}
