// Each tool once, for a face on which a call is slow.
import { expect } from 'chai';

export function tour(bite) {
  it('runs every Calendar verb', async function () {
    this.timeout(this.timeout() * 3);
    const title = bite.title();
    const { id: calendar_id } = (await bite.call('calendar_list_calendars')).calendars.find((one) => one.default);
    const series = {
      title,
      calendar_id,
      start: '2044-03-04 3am',
      recurrence: 'FREQ=WEEKLY;COUNT=2',
      alarms_minutes: [30, 5],
    };
    await bite.call('calendar_event_create', series);
    const [, { id }] = (
      await bite.call('calendar_events_search', { text: title, from: '2044-03-04', to: '2044-03-11' })
    ).events;
    await bite.call('calendar_event_update', { id, start: '2044-03-11 03:30' });
    const moved = { start: bite.local('2044-03-11T03:30'), end: bite.local('2044-03-11T04:30') };
    expect((await bite.call('calendar_event_get', { id })).event).to.deep.include({
      ...moved,
      alarms_minutes: [30, 5],
    });
    const night = { from: '2044-03-11 00:00', to: '2044-03-11 5am', working_hours: '2:00-4:00 fri' };
    const { busy, free } = await bite.call('calendar_availability', night);
    expect([busy, free]).to.eql([[moved], [{ start: bite.local('2044-03-11T02:00'), end: moved.start, minutes: 90 }]]);
    expect(await bite.call('calendar_event_delete', { id, span: 'all', confirm: true })).to.include({ deleted: true });
  });

  it('runs every Reminders verb', async function () {
    this.timeout(this.timeout() * 3);
    const title = bite.title();
    const { list } = await bite.call('reminders_list_create', { title });
    expect((await bite.call('reminders_list_lists')).lists).to.deep.include(list);
    await bite.call('undo', { confirm: true });
    const { id, due } = (await bite.call('reminders_create', { title, due: 'tomorrow 9am' })).reminder;
    expect(due).to.equal(bite.local(`${bite.today(1)}T09:00`));
    await bite.call('reminders_update', { id, completed: true });
    expect((await bite.call('reminders_search', { text: title, completed: true })).reminders).to.have.length(1);
    expect(await bite.call('reminders_delete', { id, confirm: true })).to.include({ deleted: true });
  });

  it('runs every Contacts verb', async function () {
    this.timeout(this.timeout() * 3);
    const last = bite.title();
    const { id } = (await bite.call('contacts_create', { last, emails: ['work=a@example.com', 'b@example.com'] }))
      .contact;
    await bite.call('contacts_update', { id, org: 'Quill' });
    const { contact } = await bite.call('contacts_get', { id });
    expect(contact).to.deep.include({
      org: 'Quill',
      emails: [{ label: 'work', value: 'a@example.com' }, { value: 'b@example.com' }],
    });
    expect((await bite.call('contacts_search', { query: last })).contacts).to.deep.include(contact);
    for (const group of (await bite.call('contacts_groups')).groups) expect(group.members).to.be.at.least(0);
    expect(await bite.call('contacts_delete', { id, confirm: true })).to.include({ deleted: true });
  });
}
