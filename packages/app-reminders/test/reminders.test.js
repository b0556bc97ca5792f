import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { describeReminder } from '../src/due.ts';
import { toFields } from '../src/edit.ts';

describe('Reminders', () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  afterEach(() => bite.configure(''));
  after(() => bite.close());

  const search = async (input) => (await bite.call('reminders_search', input)).reminders;

  it('finds text whatever its case and accents, in titles and notes', async () => {
    expect((await search({ text: 'CREME FRAICHE' })).map(({ list }) => list)).to.eql(['Groceries']);
    expect(await search({ text: 'gutters' })).to.have.length(1);
  });

  it('refuses an unknown list, and never falls back to another', async () => {
    const { code, message } = await bite.fails('reminders_create', { title: 'x', list: 'Grocery' });
    expect([code, message.includes('"Groceries"')]).to.eql(['not_found', true]);
    expect(await bite.fails('reminders_search', { list: 'Home', list_id: 'Work' })).to.include({
      code: 'invalid_params',
    });
  });

  it('refuses a second list of one name in an account, and asks for the account where two have it', async () => {
    expect(await bite.fails('reminders_list_create', { title: 'groceries' })).to.include({ code: 'conflict' });
    await bite.call('reminders_list_create', { title: 'Groceries', account: 'nordlicht' });
    expect(await bite.fails('reminders_search', { list: 'Groceries' })).to.include({ code: 'ambiguous' });
    expect(await search({ list: 'iCloud/Groceries' })).to.have.length(4);
  });

  it('refuses what has no date or time to stand on', async () => {
    const inputs = [
      { recurrence: { freq: 'daily' } },
      { due_has_time: true },
      { due: '2041-03-05', due_has_time: true },
      { alarm_time: '2041-03-05' },
    ];
    for (const input of inputs) {
      expect(await bite.fails('reminders_create', { title: 'x', ...input })).to.include({ code: 'invalid_params' });
    }
    const [{ id }] = await search({ text: 'recycling' });
    expect((await bite.fails('reminders_update', { id, clear: ['due'] })).fix).to.include('recurrence');
  });

  it('shows where a repeating reminder went when it is completed', async () => {
    const made = await bite.call('reminders_create', {
      title: 'Pill',
      due: '2041-03-05',
      recurrence: { freq: 'daily' },
    });
    const { reminder } = await bite.call('reminders_update', { id: made.reminder.id, completed: true });
    expect(reminder).to.include({ due: '2041-03-06', completed: false });
    expect((await bite.call('undo')).cannot_restore.join()).to.include('completed copy');
  });

  it('changes nothing on a dry run', async () => {
    const { would_create } = await bite.call('reminders_create', { title: 'Dry', due: '2041-03-05', dry_run: true });
    expect(would_create).to.include({ list: 'Reminders', due: '2041-03-05' }).and.not.have.property('id');
    expect(await search({ text: 'Dry' })).to.eql([]);
  });

  it('has no hidden list for any tool or for the index, even by id', async () => {
    const [{ id }] = await search({ list: 'Health' });
    bite.configure('[hide]\nlists = ["Health"]');
    const { source } = bite.host.plugins.find(({ name }) => name === 'reminders');
    const context = bite.context('reminders');
    const { value: batch } = await source.crawl({ known: async () => new Map(), options: {} }, context).next();
    expect(batch.upsert.map(({ title }) => title)).to.include('Oat milk');
    expect(JSON.stringify([batch, await search({}), await bite.call('reminders_list_lists')])).to.not.match(
      /Health|prescription/,
    );
    expect([...(await source.verify([id, batch.upsert[0].id], context)).keys()]).to.eql([batch.upsert[0].id]);
    for (const [tool, more] of [['search'], ['delete'], ['update', { title: 'x' }]]) {
      expect(await bite.fails(`reminders_${tool}`, { id, ...more })).to.include({ code: 'not_found' });
    }
  });
});

describe("a reminder's dates", () => {
  it('moves the start with the due date, keeping their distance', async () => {
    const march = (day) => ({ year: 2041, month: 3, day });
    expect(await toFields({ due: '2041-03-20' }, [], { start: march(5), due: march(8) })).to.deep.include({
      start: march(17),
    });
    expect(await toFields({ due: '2041-03-20' }, [], { start: march(8), due: march(8) })).to.deep.include({
      start: march(20),
    });
  });

  it('reads a due time in its own zone, also one that is only an offset', () => {
    const shown = (time_zone) => {
      const due = { year: 2041, month: 3, day: 5, hour: 9, time_zone };
      const { due: time, alarms } = describeReminder({ due, alarms: [{ offset: -3600 }] }, { named: () => ({}) });
      return [time, ...alarms].map((iso) => new Date(iso).toISOString().slice(11, 16));
    };
    expect([shown('Asia/Tokyo'), shown('GMT+0530')]).to.eql([
      ['00:00', '23:00'],
      ['03:30', '02:30'],
    ]);
  });
});
