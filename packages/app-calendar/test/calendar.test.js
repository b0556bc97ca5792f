import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { addDays, formatDay } from '../../kit/src/dates.ts';
import { story } from '../../sandbox/src/cast.ts';

const day = (days) => addDays(formatDay(Date.now()), days);

describe('Calendar', () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  afterEach(() => bite.configure(''));
  after(() => bite.close());

  const search = async (input) => (await bite.call('calendar_events_search', input)).events;
  const named = async (text) => (await search({ text, from: day(0), to: day(30) }))[0];
  const create = (input) => bite.call('calendar_event_create', { title: 'New', start: '2041-03-05T09:00', ...input });

  it('shows who comes to a meeting, and what each has answered', async () => {
    const [review] = await search({ attendee: 'LEFEVRE', from: day(0), to: day(0), text: 'aurora' });
    expect(review).to.deep.include({ organizer: 'Alex Rivera', my_status: 'accepted', alarms_minutes: [10] });
    expect(review.attendees.at(-1)).to.eql({
      name: 'Zoë Lefèvre',
      email: 'z.lefevre@nordlicht.example',
      status: 'pending',
      optional: true,
    });
  });

  it('looks a week back and two ahead, and follows a bound that lies outside those', async () => {
    expect([await search({ text: 'inspection' }), await search({ text: 'trip' })]).to.eql([[], []]);
    expect(await search({ text: 'inspection', to: day(-8) })).to.have.length(1);
    expect(await search({ text: 'lisbon trip', from: day(20) })).to.have.length(1);
  });

  it('pages through events that start together or span pages, each once', async () => {
    const range = { from: day(story.trip.leavesInDays + 1), to: day(60) };
    const paged = [];
    for (let page = {}; page.truncated !== false; paged.push(...page.events)) {
      page = await bite.call('calendar_events_search', { ...range, limit: 1, cursor: page.next_cursor });
    }
    expect(paged).to.eql(await search(range));
  });

  it('cuts long notes in a list and pages them in a get, never inside a character', async () => {
    const notes = `x${'😀'.repeat(15_000)}`;
    const { id, notes_truncated } = (await create({ notes })).event;
    const first = await bite.call('calendar_event_get', { id });
    const second = await bite.call('calendar_event_get', { id, cursor: first.next_cursor });
    expect([notes_truncated, second.event.notes_truncated]).to.eql([true, undefined]);
    expect(first.event.notes + second.event.notes).to.equal(notes);
  });

  it('counts neither declined nor cancelled meetings as busy', async () => {
    for (const title of ['Sales pipeline', 'Supplier call', 'Focus time']) {
      const { start: from, end: to } = await named(title);
      expect((await bite.call('calendar_availability', { from, to })).busy, title).to.eql([]);
    }
  });

  it('cuts a long availability where a period begins, and says where to go on', async () => {
    await create({ start: '2050-01-01T05:00', calendar_id: 'Health', recurrence: { freq: 'daily', count: 300 } });
    const ask = (from) => bite.call('calendar_availability', { from, to: '2051-12-31', calendar_ids: ['Health'] });
    const first = await ask('2050-01-01');
    const rest = await ask(first.next_from);
    expect([first.truncated, first.busy.length + rest.busy.length, rest.truncated]).to.eql([true, 300, undefined]);
  });

  it('cuts a long list of free periods too', async () => {
    const years = { from: '2060-01-01', to: '2064-12-31', calendar_ids: ['Family'], working_hours: [{}] };
    const { free, truncated } = await bite.call('calendar_availability', years);
    expect([free.length, truncated]).to.eql([200, true]);
  });

  it('reports no conflict past the end of a series that is changed from its middle', async () => {
    await create({ title: 'Choir', start: '2045-03-04T05:00', recurrence: { count: 3 } });
    const others = await Promise.all(['18', '25'].map((date) => create({ start: `2045-03-${date}T06:00` })));
    const [, { id }] = await search({ text: 'Choir', from: '2045-03-01', to: '2045-03-31' });
    const { conflicts } = await bite.call('calendar_event_update', { id, span: 'future', start: '2045-03-11T06:00' });
    expect(conflicts.map((one) => one.id)).to.eql([others[0].event.id]);
  });

  it('takes working hours that run past midnight, and refuses "9 to 5"', async () => {
    const ask = (hours) => ({ from: '2060-01-06', to: '2060-01-06', calendar_ids: ['Family'], working_hours: hours });
    const { free } = await bite.call('calendar_availability', ask({ start: '22:00', end: '6:00' }));
    expect(free.map(({ minutes }) => minutes)).to.eql([360, 120]);
    for (const hours of [{ start: '9', end: '5' }, { start: '9am' }, { days: ['t'] }, { time_zone: 'PST' }]) {
      expect(await bite.fails('calendar_availability', ask(hours))).to.include({ code: 'invalid_params' });
    }
  });

  it('refuses an unknown or read-only calendar, and never falls back to another', async () => {
    const { code, message } = await create({ calendar_id: 'Wrok' }).catch((error) => error);
    expect([code, message.includes('"Work"')]).to.eql(['not_found', true]);
    expect(await create({ calendar_id: 'holidays' }).catch((error) => error)).to.include({ code: 'read_only' });
    expect(await bite.fails('calendar_event_delete', { id: (await named('Harbour')).id })).to.include({
      code: 'read_only',
    });
  });

  it('uses default_calendar for a create and a search, and says so', async () => {
    bite.configure('default_calendar = "family"');
    expect((await create({})).event.calendar).to.equal('Family');
    const { events, note } = await bite.call('calendar_events_search');
    expect([...new Set(events.map(({ calendar }) => calendar)), note.includes('default_calendar')]).to.eql([
      'Family',
      true,
    ]);
  });

  it('stops at a default_calendar that names no calendar', async () => {
    bite.configure('default_calendar = "Famly"');
    expect(await create({}).catch((error) => error)).to.include({ code: 'config_error' });
  });

  it('reads alarm times on the clocks of time_zone too', async () => {
    const { would_create } = await create({
      time_zone: 'Asia/Tokyo',
      alarm_times: ['2041-03-05T09:00'],
      dry_run: true,
    });
    expect(would_create.alarm_times).to.eql([would_create.start]);
  });

  it('moves an event to another calendar, but not one occurrence by itself', async () => {
    const { id } = (await create({ recurrence: { count: 2 } })).event;
    expect((await bite.fails('calendar_event_update', { id, calendar_id: 'Work' })).fix).to.include('span');
    expect(
      (await bite.call('calendar_event_update', { id, span: 'all', calendar_id: 'Work' })).event.calendar,
    ).to.equal('Work');
  });

  describe('a change to a series', () => {
    async function make(title, rrule) {
      await create({ title, start: '2047-03-04T05:00', recurrence: { rrule } });
      const list = () => search({ text: title, from: '2047-03-01', to: '2047-03-31' });
      const dates = async () => (await list()).map(({ start }) => Number(start.slice(8, 10)));
      return { ids: (await list()).map(({ id }) => id), dates };
    }
    const update = (input) => bite.call('calendar_event_update', input).catch((error) => error);

    it('takes nothing from before the named occurrence when it is for the future', async () => {
      const { ids, dates } = await make('Rowing', 'FREQ=WEEKLY');
      const end = (until) => update({ id: ids[2], span: 'future', recurrence: { until } });
      expect((await end('2047-03-10')).message).to.include('before this one');
      await end('2047-03-17');
      expect(await dates()).to.eql([4, 11]);
    });

    it('keeps its days when the frequency that it has is named again', async () => {
      const { ids, dates } = await make('Swimming', 'FREQ=WEEKLY;BYDAY=MO,WE');
      await update({ id: ids[0], span: 'all', recurrence: { freq: 'weekly', until: '2047-03-13' } });
      expect(await dates()).to.eql([4, 6, 11, 13]);
    });

    it('loses no occurrence by moving onto another of its days', async () => {
      const { ids, dates } = await make('Fencing', 'FREQ=WEEKLY;BYDAY=MO,WE;UNTIL=20470313');
      expect((await update({ id: ids[2], span: 'all', start: '2047-03-13' })).fix).to.include('rrule');
      expect(await dates()).to.eql([4, 6, 11, 13]);
    });

    it('leaves the named occurrence when it stops repeating, and can be undone', async () => {
      const { ids, dates } = await make('Archery', 'FREQ=WEEKLY');
      await update({ id: ids[2], span: 'all', clear: ['recurrence'] });
      expect(await dates()).to.eql([18]);
      await bite.call('undo', { confirm: true });
      expect(await dates()).to.eql([4, 11, 18, 25]);
    });
  });

  it('will not undo a series once one of its occurrences has been changed', async () => {
    const { id } = (await create({ title: 'Pottery', recurrence: { count: 3 } })).event;
    const [{ id: change }] = (await bite.call('activity', { limit: 1 })).changes;
    const [, second] = await search({ text: 'Pottery', from: '2041-03-01', to: '2041-03-31' });
    await bite.call('calendar_event_update', { id: second.id, notes: 'Bring clay' });
    expect(await bite.fails('undo', { id: change })).to.include({ code: 'conflict' });
    expect(await bite.fails('calendar_event_delete', { id: id.split('::')[0] })).to.include({ code: 'not_found' });
  });

  it('reads midnight as the end of an all-day event as the day before, and whole days as a length', async () => {
    const ends = [
      { start: '2041-03-05T00:00Z', end: '2041-03-07T00:00Z', all_day: true },
      { start: '2041-03-05', duration_minutes: 2880 },
    ];
    for (const input of ends)
      expect((await create({ ...input, dry_run: true })).would_create).to.include({
        start: '2041-03-05',
        end: '2041-03-06',
      });
  });

  const refusals = {
    'end is before start': { end: '2041-03-05T08:00' },
    disagree: { end: '2041-03-05T10:00', duration_minutes: 30 },
    'end needs a time of day': { end: '2041-03-06' },
    'whole days': { start: '2041-03-05', duration_minutes: 30 },
    'no time_zone': { start: '2041-03-05', time_zone: 'UTC' },
    'not an IANA zone': { time_zone: 'EST' },
    'title is empty': { title: ' ' },
    'is not a URL': { url: 'see the invitation' },
    'the limit is': { notes: 'x'.repeat(200_001) },
    'a year before': { alarms_minutes: [1e9] },
    'Unknown parameter': { recurrence: { frequency: 'daily' } },
  };
  for (const [message, input] of Object.entries(refusals)) {
    it(`refuses a create with "${message}"`, async () => {
      expect((await create(input).catch((error) => error)).message).to.include(message);
    });
  }

  it('refuses an unknown span, an empty update, and a field that is both set and cleared', async () => {
    const { id } = (await create({})).event;
    for (const input of [
      { span: 'series', title: 'x' },
      {},
      { notes: 'x', clear: ['notes'] },
      { alarms_minutes: [1], clear: ['alarms'] },
    ]) {
      expect(await bite.fails('calendar_event_update', { id, ...input })).to.include({ code: 'invalid_params' });
    }
  });

  describe('a meeting with attendees', () => {
    it('cannot be changed or deleted while sending is off, but for its private fields', async () => {
      bite.configure('send = "off"');
      const { id } = await named('Aurora review');
      expect(await bite.fails('calendar_event_update', { id, location: 'Roof' })).to.include({ code: 'send_disabled' });
      expect(await bite.fails('calendar_event_delete', { id, confirm: true })).to.include({ code: 'send_disabled' });
      expect((await bite.call('calendar_event_update', { id, alarms_minutes: [10, 20] })).event.alarms_minutes).to.eql([
        20, 10,
      ]);
    });

    it('passes the gate again for an undo', async () => {
      await bite.call('calendar_event_update', { id: (await named('Aurora review')).id, location: 'Roof' });
      bite.configure('send = "off"');
      expect(await bite.fails('undo', { confirm: true })).to.include({ code: 'send_disabled' });
    });

    it('tells the guests of an organizer and the organizer of a guest, and undo names what is lost', async () => {
      const notified = async (title) =>
        (await bite.call('calendar_event_delete', { id: (await named(title)).id })).notifies;
      expect(await notified('Stand-up')).to.eql(['p.natarajan@nordlicht.example', 'z.lefevre@nordlicht.example']);
      expect(await notified('Design critique')).to.eql(['z.lefevre@nordlicht.example']);
      await bite.call('calendar_event_delete', { id: (await named('Design critique')).id, confirm: true });
      expect((await bite.call('undo')).cannot_restore.join()).to.include('attendees');
    });
  });

  describe('a hidden calendar', () => {
    it('does not exist, even by id, but is busy and conflicts without details', async () => {
      const visit = await named('Check-up');
      bite.configure('[hide]\ncalendars = ["Health"]');
      const missing = await bite.fails('calendar_event_get', { id: visit.id });
      const answers = [
        await bite.call('calendar_list_calendars'),
        await bite.call('calendar_events_search'),
        await bite.fails('calendar_events_search', { calendar_ids: ['nothing'] }).then(String),
        await create({ start: visit.start, dry_run: true }),
      ];
      expect(missing.code).to.equal('not_found');
      expect(JSON.stringify(answers)).to.not.match(new RegExp(`Health|Okafor|${visit.calendar_id}|${visit.id}`));
      expect(answers.at(-1).conflicts).to.deep.include({ start: visit.start, end: visit.end });
      expect((await bite.call('calendar_availability', { from: visit.start, to: visit.end })).free).to.eql([]);
    });
  });

  describe('as an index source', () => {
    // An event that an earlier test changed in the last two seconds would be read once more.
    before(() => new Promise((resolve) => setTimeout(resolve, 2100)));
    const source = () => bite.host.plugins.find(({ name }) => name === 'calendar').source;
    async function crawl(known) {
      const batches = [];
      for await (const batch of source().crawl({ known: async () => known, options: {} }, bite.context('calendar')))
        batches.push(batch);
      return { upsert: batches.flatMap(({ upsert }) => upsert), remove: batches.flatMap(({ remove }) => remove) };
    }

    it('yields people and a few occurrences of a series, then only what has changed', async () => {
      const context = bite.context('calendar');
      const { upsert } = await crawl(new Map());
      expect(upsert.filter(({ title }) => title === 'Stand-up').length).to.be.within(4, 5);
      expect(upsert.find(({ title }) => title === 'Aurora kick-off').people[0]).to.equal(
        'Jürgen Weiß <j.weiss@nordlicht.example>',
      );

      const [old, kept] = ['House closing', 'Stand-up'].map(
        (title) => upsert.find((entity) => entity.title === title).id,
      );
      const revision = await source().revision(context);
      await bite.call('calendar_event_delete', { id: old, confirm: true });
      expect(await source().revision(context)).to.not.equal(revision);
      expect(await crawl(new Map(upsert.map(({ id, stamp }) => [id, stamp])))).to.eql({ upsert: [], remove: [old] });
      expect([...(await source().verify([old, kept], context)).keys()]).to.eql([kept]);
    });

    it('yields each of two quick changes to what an outline does not show', async () => {
      const known = new Map();
      const changes = async () => {
        const { upsert } = await crawl(known);
        for (const { id, stamp } of upsert) known.set(id, stamp);
        return upsert;
      };
      const { id } = (await changes()).find(({ title }) => title === 'Aurora kick-off');
      for (const location of ['Attic', 'Cellar']) {
        await bite.call('calendar_event_update', { id, location });
        expect((await changes()).find((entity) => entity.id === id).body).to.equal(location);
      }
    });
  });
});
