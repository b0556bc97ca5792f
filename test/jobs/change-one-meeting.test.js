import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { Temporal } from 'temporal-polyfill';

describe('"Move next Tuesday\'s stand-up to 11, end the series in March, and add a review on each last Friday"', () => {
  const today = Temporal.Now.plainDateISO();
  const tuesday = today.add({ days: ((8 - today.dayOfWeek) % 7) + 1 }).toString();
  const march = today.add({ years: 1 }).with({ month: 3, day: 31 });
  const questions = [];
  let bite;
  let client;
  before(async () => {
    bite = await startBite({ config: 'disabled_apps = ["index"]' });
    client = await bite.mcp({ elicit: (question) => questions.push(question) > 0 });
  });
  after(() => bite.close());

  const list = async (text) => {
    const range = { from: today.subtract({ years: 1 }).toString(), to: today.add({ years: 2 }).toString() };
    return (await client.call('calendar_events_search', { text, ...range, limit: 500 })).events;
  };
  const times = (events) => events.map(({ id, start, end }) => [id, start.slice(0, 16), end.slice(11, 16)]);

  it('moves only that Tuesday, keeps the past, and undo puts it all back', async () => {
    const before = times(await list('stand-up'));
    const [next] = (await client.call('calendar_events_search', { text: 'stand-up', from: tuesday, to: tuesday }))
      .events;
    const move = { id: next.id, start: `${tuesday}T11:00` };

    const preview = await client.call('calendar_event_update', { ...move, dry_run: true });
    expect([preview.before.start, preview.after.start].map((time) => time.slice(11, 16))).to.eql(['09:30', '11:00']);
    await client.call('calendar_event_update', move);
    expect(questions[0]).to.include('p.natarajan@nordlicht.example').and.include(`${tuesday}T11:00`);
    await client.call('calendar_event_update', {
      id: next.id,
      span: 'all',
      recurrence: { until: march.toString() },
    });

    const expected = before
      .filter(([, start]) => start.slice(0, 10) <= march.toString())
      .map((row) => (row[0] === next.id ? [next.id, `${tuesday}T11:00`, '11:15'] : row));
    expect(before[0][1] < today.toString() && expected.length < before.length).to.equal(true);
    expect(times(await list('stand-up'))).to.eql(expected);

    await client.call('undo', { confirm: true });
    await client.call('undo', { confirm: true });
    expect(times(await list('stand-up'))).to.eql(before);
  });

  it('leads from any start to the first last Friday', async () => {
    const review = { title: 'Monthly retrospective', recurrence: { rrule: 'FREQ=MONTHLY;BYDAY=-1FR' } };
    const { fix } = await client
      .call('calendar_event_create', { ...review, start: `${tuesday}T15:00` })
      .catch((error) => error);
    await client.call('calendar_event_create', { ...review, start: `${/\d{4}-\d\d-\d\d/.exec(fix)[0]}T15:00` });
    const days = (await list(review.title)).map(({ start }) => Temporal.PlainDate.from(start.slice(0, 10)));
    expect(days.length).to.be.within(23, 25);
    expect(days.filter((day) => day.dayOfWeek !== 5 || day.day + 7 <= day.daysInMonth)).to.eql([]);
  });
});
