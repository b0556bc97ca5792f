import { expect } from 'chai';

export function series(bite) {
  /** By default five Tuesdays at 09:00, across a change of the clocks in both zones. */
  async function make(input = {}) {
    const title = bite.title();
    const recurrence = { freq: 'weekly', count: 5 };
    await bite.call('calendar_event_create', {
      title,
      start: '2041-03-05T09:00',
      duration_minutes: 15,
      recurrence,
      ...input,
    });
    const list = async () =>
      (await bite.call('calendar_events_search', { text: title, from: '2041-01-01', to: '2041-12-31' })).events;
    const clocks = async () => (await list()).map(({ start }) => start.slice(5, 16));
    return { list, clocks, ids: (await list()).map(({ id }) => id) };
  }
  const update = (input) => bite.call('calendar_event_update', input);
  const remove = (input) => bite.call('calendar_event_delete', { ...input, confirm: true });

  it('gives each occurrence an id of its own, at the same time on the clock', async () => {
    const { ids, clocks } = await make({ recurrence: { rrule: 'FREQ=WEEKLY;INTERVAL=2;COUNT=4' } });
    expect(await clocks()).to.eql(['03-05T09:00', '03-19T09:00', '04-02T09:00', '04-16T09:00']);
    expect((await bite.call('calendar_event_get', { id: ids[3] })).event.start).to.equal(
      bite.local('2041-04-16T09:00'),
    );
  });

  it('moves one occurrence, which keeps its id however far it goes', async () => {
    const { ids, clocks } = await make();
    const { event } = await update({ id: ids[1], start: '2041-09-09T11:00' });
    expect(event).to.include({ id: ids[1], end: bite.local('2041-09-09T11:15'), detached: true });
    expect(await clocks()).to.eql(['03-05T09:00', '03-19T09:00', '03-26T09:00', '04-02T09:00', '09-09T11:00']);
    expect((await bite.call('calendar_event_get', { id: ids[1] })).event.start).to.equal(event.start);
  });

  it('finds an occurrence by its id years from its slot, timed or all-day', async () => {
    for (const clock of ['T09:00', '']) {
      const { ids } = await make({ start: `2041-03-05${clock}`, duration_minutes: undefined });
      await update({ id: ids[1], start: `2046-09-09${clock}` });
      expect((await bite.call('calendar_event_get', { id: ids[1] })).event.start).to.include(`2046-09-09${clock}`);
    }
  });

  it('tells apart two occurrences that were moved to one time', async () => {
    const { ids, list } = await make({ recurrence: { count: 2 } });
    await update({ id: ids[1], start: '2041-03-05T09:00' });
    await remove({ id: ids[1] });
    expect((await list()).map(({ id, detached }) => [id, detached])).to.eql([[ids[0], undefined]]);
  });

  it('changes future occurrences and leaves the past', async () => {
    const { ids, clocks } = await make();
    await update({ id: ids[2], span: 'future', start: '2041-03-20T10:00' });
    expect(await clocks()).to.eql(['03-05T09:00', '03-12T09:00', '03-20T10:00', '03-27T10:00', '04-03T10:00']);
  });

  it('moves a whole series, and its weekday, by the times given for a later occurrence', async () => {
    const { ids, clocks } = await make({ recurrence: { rrule: 'FREQ=WEEKLY;BYDAY=TU;COUNT=3' } });
    const { event } = await update({ id: ids[2], span: 'all', start: '2041-03-21T14:00' });
    expect(event.start).to.equal(bite.local('2041-03-21T14:00'));
    expect(await clocks()).to.eql(['03-07T14:00', '03-14T14:00', '03-21T14:00']);
  });

  it('ends a series on a day that it includes, and keeps its pattern', async () => {
    const { ids, clocks } = await make({ recurrence: { rrule: 'FREQ=WEEKLY;BYDAY=TU,TH' } });
    await update({ id: ids[1], span: 'future', recurrence: { until: '2041-03-14' } });
    expect(await clocks()).to.eql(['03-05T09:00', '03-07T09:00', '03-12T09:00', '03-14T09:00']);
  });

  it('deletes one occurrence, the future ones, or all', async () => {
    const { ids, clocks } = await make();
    await remove({ id: ids[1] });
    await remove({ id: ids[3], span: 'future' });
    expect(await clocks()).to.eql(['03-05T09:00', '03-19T09:00']);
    await remove({ id: ids[2], span: 'all' });
    expect(await clocks()).to.eql([]);
  });

  it('deletes all of a series whose first occurrence was moved', async () => {
    const { ids, clocks } = await make();
    await update({ id: ids[0], start: '2041-03-04T08:00' });
    await remove({ id: ids[3], span: 'all' });
    expect(await clocks()).to.eql([]);
  });

  it("never gives a series one occurrence's own time", async () => {
    const { ids, clocks } = await make({ recurrence: { count: 3 } });
    await update({ id: ids[0], start: '2041-03-05T15:00' });
    const refusal = await bite.fails('calendar_event_update', { id: ids[0], span: 'all', start: '2041-03-05T16:00' });
    expect(refusal.message).to.include('changed by itself');
    expect((await update({ id: ids[2], span: 'all', location: 'Room 4' })).warning).to.include(ids[0]);
    expect(await clocks()).to.eql(['03-05T15:00', '03-12T09:00', '03-19T09:00']);
  });

  it('repeats on weekdays, and on the last Friday of the month', async () => {
    const weekdays = await make({
      start: '2041-03-07T09:00',
      recurrence: { rrule: 'FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR;COUNT=3' },
    });
    expect(await weekdays.clocks()).to.eql(['03-07T09:00', '03-08T09:00', '03-11T09:00']);
    for (const pattern of ['BYDAY=-1FR', 'BYDAY=FR;BYSETPOS=-1']) {
      const fridays = await make({
        start: '2041-03-29T15:00',
        recurrence: { rrule: `FREQ=MONTHLY;${pattern};COUNT=3` },
      });
      expect(await fridays.clocks()).to.eql(['03-29T15:00', '04-26T15:00', '05-31T15:00']);
      expect((await fridays.list())[0].recurrence.rrule).to.equal(`FREQ=MONTHLY;${pattern};COUNT=3`);
    }
  });

  it('follows the clocks of its own zone', async () => {
    const { list } = await make({ start: '2041-03-26T09:00', time_zone: 'Europe/London', recurrence: { count: 2 } });
    const starts = ['2041-03-26T09:00', '2041-04-02T09:00'].map((clock) => bite.local(clock, 'Europe/London'));
    expect((await list()).map(({ start }) => start)).to.eql(starts);
  });

  it('names and moves the occurrences of an all-day series by day', async () => {
    const { ids, clocks } = await make({
      start: '2041-03-05',
      duration_minutes: undefined,
      recurrence: { freq: 'monthly', count: 3 },
    });
    await update({ id: ids[1], start: '2041-04-08' });
    await remove({ id: ids[2] });
    expect(await clocks()).to.eql(['03-05', '04-08']);
  });
}
