import { startBite } from 'bite/testing';
import { expect } from 'chai';

describe('"Find three 45-minute slots that suit London and New York, then book one"', () => {
  let bite;
  let client;
  before(async () => {
    bite = await startBite({ env: { TZ: 'America/New_York' }, config: 'disabled_apps = ["index"]' });
    client = await bite.mcp();
  });
  after(() => bite.close());

  const calendar = 'Health';
  const slots = async (from, to) => {
    const working_hours = [{ time_zone: 'Europe/London' }, { time_zone: 'America/New_York' }];
    const request = { from, to, calendar_ids: [calendar], min_minutes: 45, buffer_minutes: 10, working_hours };
    return (await client.call('calendar_availability', request)).free;
  };
  const clocks = ({ starts, minutes }) => [
    starts['America/New_York'].slice(11, 16),
    starts['Europe/London'].slice(11, 16),
    minutes,
  ];

  // In 2041 New York changes its clocks on 10 March and 3 November, London on 31 March and 27 October.
  it('shares three hours a weekday, and four in the weeks when only one city has changed its clocks', async () => {
    const [usual, longer] = [
      ['09:00', '14:00', 180],
      ['09:00', '13:00', 240],
    ];
    const weeks = { '03-04': usual, '03-11': longer, '04-01': usual, '10-28': longer, '11-04': usual };
    for (const [monday, expected] of Object.entries(weeks)) {
      const sunday = new Date(Date.parse(`2041-${monday}`) + 6 * 86_400_000).toISOString().slice(0, 10);
      expect((await slots(`2041-${monday}`, sunday)).map(clocks), monday).to.eql(Array(5).fill(expected));
    }
  });

  it('books a slot in the zone of its guests, and offers only what is left round it', async () => {
    const [first] = await slots('2041-03-11', '2041-03-15');
    const booking = {
      title: 'Launch call',
      start: first.start,
      duration_minutes: 45,
      time_zone: 'Europe/London',
      calendar_id: calendar,
    };
    const { event } = await client.call('calendar_event_create', booking);
    expect(event).to.include({ start: '2041-03-11T09:00:00-04:00', time_zone: 'Europe/London' });
    expect((await slots('2041-03-11', '2041-03-11')).map(clocks)).to.eql([['09:55', '13:55', 185]]);
    expect((await client.call('calendar_event_create', { ...booking, dry_run: true })).conflicts).to.deep.include({
      id: event.id,
      calendar_id: event.calendar_id,
      title: event.title,
      start: event.start,
      end: event.end,
    });
  });

  it('says that it cannot invite people, and makes no event if asked to', async () => {
    const { tools } = await client.listTools();
    expect(tools.find(({ name }) => name === 'calendar_event_create').description).to.include('Cannot invite');
    const asked = { title: 'With guests', start: '2041-03-12T09:00', attendees: ['m.bell@nordlicht.example'] };
    expect(await client.call('calendar_event_create', asked).catch((error) => error)).to.include({
      code: 'invalid_params',
    });
  });
});
