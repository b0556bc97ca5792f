import { expect } from 'chai';

export function events(bite) {
  const create = async (input) => (await bite.call('calendar_event_create', { title: bite.title(), ...input })).event;
  const update = async (input) => (await bite.call('calendar_event_update', input)).event;
  const found = async ({ title }, from, to) =>
    (await bite.call('calendar_events_search', { text: title, from, to })).events;

  it('keeps every field, and gives times with the local offset', async () => {
    const given = {
      location: 'Café "Ünter" \\ 1',
      notes: 'a\nb 😀',
      url: 'https://example.com/?a=1',
      alarms_minutes: [60, 10],
    };
    const made = await create({ start: '2041-07-02T09:30', ...given });
    const { event } = await bite.call('calendar_event_get', { id: made.id });
    expect(event).to.deep.include({ ...given, all_day: false, time_zone: bite.zone });
    expect([event.start, event.end]).to.eql([bite.local('2041-07-02T09:30'), bite.local('2041-07-02T10:30')]);
  });

  it('reads a time with an offset, or on the clocks of time_zone', async () => {
    const flight = await create({ start: '2041-07-03T18:00', end: '2041-07-03T20:00Z', time_zone: 'europe/lisbon' });
    expect(flight).to.include({
      start: bite.local('2041-07-03T18:00', 'Europe/Lisbon'),
      end: bite.local('2041-07-03T20:00', 'UTC'),
      time_zone: 'Europe/Lisbon',
    });
  });

  it('keeps an all-day event on its days, with the last as its end', async () => {
    const trip = await create({ start: '2041-07-10', end: '2041-07-12' });
    expect(trip).to.include({ start: '2041-07-10', end: '2041-07-12', all_day: true });
    const days = ['09', '10', '12', '13'].map((day) => `2041-07-${day}`);
    const counts = await Promise.all(days.map(async (day) => (await found(trip, day, day)).length));
    expect(counts).to.eql([0, 1, 1, 0]);
    expect(await update({ id: trip.id, start: '2041-11-02' })).to.include({ start: '2041-11-02', end: '2041-11-04' });
  });

  it('finds the whole of a day that is both bounds', async () => {
    const late = await create({ start: '2041-07-15T23:30', duration_minutes: 0 });
    expect(await found(late, '2041-07-15', '2041-07-15')).to.have.length(1);
    expect(await found(late, '2041-07-16', '2041-07-16')).to.eql([]);
  });

  it('keeps the length and all else when only the start moves', async () => {
    const { modified: _, ...made } = await create({
      start: '2041-07-16T09:00',
      duration_minutes: 45,
      notes: 'n',
      alarms_minutes: [5],
    });
    const moved = await update({ id: made.id, start: '2041-07-17T16:00' });
    expect(moved).to.deep.include({
      ...made,
      start: bite.local('2041-07-17T16:00'),
      end: bite.local('2041-07-17T16:45'),
    });
    expect(await update({ id: made.id, start: '2041-12-19' })).to.include({ start: bite.local('2041-12-19T16:00') });
  });

  it('turns a timed event into an all-day one and back', async () => {
    const { id } = await create({ start: '2041-07-18T23:00' });
    expect(await update({ id, all_day: true })).to.include({ start: '2041-07-18', end: '2041-07-18', all_day: true });
    expect(await update({ id, start: '2041-07-18T08:00' })).to.include({
      end: bite.local('2041-07-18T09:00'),
      all_day: false,
    });
  });

  it('clears each optional field', async () => {
    const optional = {
      location: 'l',
      notes: 'n',
      url: 'example.com',
      alarms_minutes: [5],
      alarm_times: ['2041-07-19T07:00'],
    };
    const made = await create({ start: '2041-07-19T09:00', ...optional, recurrence: { freq: 'daily', count: 2 } });
    const clear = ['location', 'notes', 'url', 'alarms', 'recurrence', 'time_zone'];
    const bare = await update({ id: made.id, span: 'all', clear });
    expect(made).to.include.keys(...Object.keys(optional), 'recurrence', 'time_zone');
    expect(bare).to.not.have.any.keys(...Object.keys(optional), 'recurrence', 'time_zone');
    expect((await found(made, '2041-07-18', '2041-07-25')).map(({ start }) => start)).to.eql([made.start]);
  });

  it('reports conflicts on a create and on an update', async () => {
    const first = await create({ start: '2041-07-22T03:00' });
    const clashes = ({ conflicts = [] }) => conflicts.some(({ id }) => id === first.id);
    const second = await bite.call('calendar_event_create', { title: bite.title(), start: '2041-07-22T03:30' });
    const moveTo = (start) => bite.call('calendar_event_update', { id: second.event.id, start });
    expect([second, await moveTo('2041-07-22T04:00'), await moveTo('2041-07-22T02:01')].map(clashes)).to.eql([
      true,
      false,
      true,
    ]);
  });

  it('answers a range of over four years completely, page by page', async () => {
    const { title } = await create({ start: '2041-08-01T03:00', recurrence: { freq: 'yearly', count: 10 } });
    const years = [];
    let cursor;
    do {
      const page = await bite.call('calendar_events_search', {
        text: title,
        from: '2041-01-01',
        to: '2051-12-31',
        limit: 4,
        cursor,
      });
      years.push(...page.events.map(({ start }) => Number(start.slice(0, 4))));
      cursor = page.next_cursor;
      expect(page.truncated).to.equal(cursor !== undefined);
    } while (cursor);
    expect(years).to.eql(Array.from({ length: 10 }, (_, at) => 2041 + at));
  });

  it('deletes only after a confirm, and not what has changed since the preview', async () => {
    const { id } = await create({ start: '2041-07-23T09:00' });
    expect(await bite.call('calendar_event_delete', { id })).to.nested.include({
      'would_delete.id': id,
      confirm_required: true,
    });
    await update({ id, notes: 'keep me' });
    expect(await bite.fails('calendar_event_delete', { id, confirm: true })).to.include({ code: 'conflict' });
    expect(await bite.call('calendar_event_delete', { id, confirm: true })).to.include({ deleted: true, id });
    expect(await bite.fails('calendar_event_get', { id })).to.include({ code: 'not_found' });
  });
}
