import { expect } from 'chai';
import { target } from './target.js';

export function availability(bite) {
  const create = (input) => bite.call('calendar_event_create', { title: bite.title(), ...input });
  const clocks = (periods) => periods.map(({ start, end }) => `${start.slice(11, 16)}-${end.slice(11, 16)}`);
  // In the small hours, where nobody's own series is in the way.
  const night = (day, more) =>
    bite.call('calendar_availability', { from: `${day}T01:00`, to: `${day}T05:00`, ...more });

  it('joins busy events, and leaves room round them and out what is too short', async () => {
    await create({ start: '2042-06-10T01:45', duration_minutes: 30 });
    await create({ start: '2042-06-10T02:00', duration_minutes: 60 });
    await create({ start: '2042-06-10' });
    const { busy, free } = await night('2042-06-10');
    expect([clocks(busy), clocks(free)]).to.eql([['01:45-03:00'], ['01:00-01:45', '03:00-05:00']]);
    expect(clocks((await night('2042-06-10', { buffer_minutes: 15, min_minutes: 45 })).free)).to.eql(['03:15-05:00']);
  });

  it('ignores a free event, and counts a day away', async function () {
    const { event } = await create({ start: '2042-06-11T02:00', availability: 'free' });
    // Some accounts keep no availability.
    if (target === 'mac' && event.availability === undefined) this.skip();
    expect((await night('2042-06-11')).busy).to.eql([]);
    await create({ start: '2042-06-11', availability: 'busy' });
    expect(clocks((await night('2042-06-11')).busy)).to.eql(['01:00-05:00']);
  });

  it('counts real minutes on the nights when the clocks change', async () => {
    const [forward, back] =
      bite.zone === 'Pacific/Auckland' ? ['2042-09-28', '2042-04-06'] : ['2042-03-09', '2042-11-02'];
    const minutes = async (day) => (await night(day, { from: `${day}T00:00` })).free.map((slot) => slot.minutes);
    expect([await minutes(forward), await minutes(back)]).to.eql([[240], [360]]);
  });
}
