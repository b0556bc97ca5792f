import { expect } from 'chai';
import { target } from './target.js';

export function reminders(bite) {
  const create = async (input) => (await bite.call('reminders_create', { title: bite.title(), ...input })).reminder;
  const update = async (input) => (await bite.call('reminders_update', input)).reminder;
  const get = async ({ id }) => (await bite.call('reminders_search', { id })).reminders[0];

  it('keeps a date-only due date a date, through edits too', async () => {
    const made = await create({ due: '2041-03-10' });
    expect(await get(made))
      .to.include({ due: '2041-03-10', due_has_time: false })
      .and.not.have.property('alarms');
    expect(await update({ id: made.id, priority: 1 })).to.include({ due: '2041-03-10', priority: 1 });
    expect(await create({ due: '2041-03-10T23:30', due_has_time: false })).to.include({ due: '2041-03-10' });
  });

  it('gives a due time an alarm that moves and goes with it', async () => {
    const { id, ...made } = await create({ due: '2041-03-05T09:00' });
    const at = (clock) => ({ due: bite.local(clock), due_has_time: true, alarms: [bite.local(clock)] });
    expect(made).to.deep.include(at('2041-03-05T09:00'));
    expect(await update({ id, due: '2041-07-01T18:00' })).to.deep.include(at('2041-07-01T18:00'));
    expect(await update({ id, due: '2041-07-02', due_has_time: true })).to.deep.include(at('2041-07-02T18:00'));
    expect(await update({ id, due_has_time: false }))
      .to.include({ due: '2041-07-02' })
      .and.not.have.property('alarms');
  });

  it('keeps what an edit does not name, and clears what it does', async () => {
    const optional = {
      notes: 'ñ\n"x"',
      url: 'https://example.com/a',
      due: '2041-03-05',
      recurrence: { rrule: 'FREQ=WEEKLY;BYDAY=TU,FR' },
    };
    const made = await create({ ...optional, priority: 5, alarm_time: '2041-03-04T20:00' });
    expect(made).to.nested.include({
      'recurrence.rrule': 'FREQ=WEEKLY;BYDAY=TU,FR',
      'alarms[0]': bite.local('2041-03-04T20:00'),
    });
    await update({ id: made.id, due: '2041-03-08' });
    expect(await get(made)).to.eql({ ...made, due: '2041-03-08' });
    const bare = await update({ id: made.id, clear: ['notes', 'url', 'priority', 'due', 'alarms', 'recurrence'] });
    expect(bare)
      .to.have.all.keys('id', 'list_id', 'list', 'title', 'completed', 'priority')
      .and.include({ priority: 0 });
  });

  it('includes overdue reminders in due_within_days, and sorts undated ones last', async () => {
    const text = bite.title();
    const dues = {
      none: undefined,
      later: bite.today(3),
      soon: `${bite.today(2)}T23:59`,
      overdue: bite.today(-9),
      done: bite.today(-8),
    };
    for (const [name, due] of Object.entries(dues)) {
      const { id } = await create({ title: `${text} ${name}`, due });
      if (name === 'done') expect(await update({ id, completed: true })).to.have.property('completed_at');
    }
    const names = async (filter) =>
      (await bite.call('reminders_search', { text, ...filter })).reminders.map(
        ({ title, overdue }) => title.split(' ').at(-1) + (overdue ? '!' : ''),
      );
    expect(await names({})).to.eql(['overdue!', 'done', 'soon', 'later', 'none']);
    expect(await names({ due_within_days: 2 })).to.eql(['overdue!', 'soon']);
    expect(await names({ completed: true })).to.eql(['done']);
    const { next_cursor } = await bite.call('reminders_search', { text, limit: 3 });
    expect(await names({ cursor: next_cursor })).to.eql(['later', 'none']);
  });

  it('makes a list, moves a reminder into it, and will not undo the list while that is there', async () => {
    const made = await create({ notes: 'n', due: '2041-03-05T09:00' });
    const { list } = await bite.call('reminders_list_create', { title: bite.title() });
    const [{ id: change }] = (await bite.call('activity', { limit: 1 })).changes;
    try {
      const moved = await update({ id: made.id, list: list.title.toUpperCase() });
      expect(moved).to.eql({ ...made, id: moved.id, list: list.title, list_id: list.id });
      expect(await bite.fails('undo', { id: change })).to.include({ code: 'conflict' });
    } finally {
      for (const { id } of (await bite.call('reminders_search', { list_id: list.id })).reminders) {
        await bite.call('reminders_delete', { id, confirm: true });
      }
      await bite.call('undo', { id: change, confirm: true });
    }
    expect(await bite.fails('reminders_search', { list_id: list.id })).to.include({ code: 'not_found' });
  });

  it('moves a reminder to another account after a confirm, leaving one copy', async function () {
    // On a Mac, another account's lists may be shared with people.
    if (target === 'mac') this.skip();
    const made = await create({ notes: 'n', due: '2041-03-05', priority: 9 });
    const { lists } = await bite.call('reminders_list_lists');
    const other = lists.find(({ source }) => source !== lists.find(({ id }) => id === made.list_id).source);
    const move = { id: made.id, list_id: other.id };
    expect(await bite.call('reminders_update', move)).to.include({ confirm_required: true });
    const { id } = await update({ ...move, confirm: true });
    const { reminders: copies } = await bite.call('reminders_search', { text: made.title });
    expect(copies).to.eql([{ ...made, id, list: other.title, list_id: other.id }]);
  });
}
