// What the sandbox does not simulate: prompts, linked cards, and the Swift side of attendees.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { target, useTarget } from './target.js';

(target === 'stand-ins' ? describe : describe.skip)('the Swift helper, on seeded stand-ins', () => {
  const mac = useTarget();
  const path = (name) => join(mac.bite.home, 'stand-ins', `${name}.json`);
  const read = (name) => JSON.parse(readFileSync(path(name), 'utf8'));
  function write(name, value) {
    mkdirSync(join(mac.bite.home, 'stand-ins'), { recursive: true });
    writeFileSync(path(name), JSON.stringify(value));
  }

  it("prompts for an app's own tool, and never for another app's read or for the index", async () => {
    const undecided = { calendar: 'will_allow', reminders: 'will_allow', contacts: 'will_allow' };
    write('access', undecided);
    const { host, context } = mac.bite;
    expect(await host.hooks.nameHandles.promise(['+14155550101'], context('messages'))).to.equal(undefined);
    for (const { name, places, source } of host.plugins.filter((plugin) => plugin.name in undecided)) {
      for (const ask of [places, source.access]) {
        expect(await ask(context(name)).catch((error) => error)).to.include({ code: 'permission_denied' });
      }
    }
    expect(read('access')).to.eql(undecided);
    for (const tool of ['calendar_list_calendars', 'reminders_list_lists', 'contacts_groups']) await mac.call(tool);
    expect(Object.values(read('access'))).to.eql(['granted', 'granted', 'granted']);
  });

  it("shows attendees' replies, ignores a declined meeting, and takes a change to it for a send", async () => {
    const { id } = (await mac.call('calendar_event_create', { title: 'Meeting', start: '2041-03-05T09:00' })).event;
    const database = read('eventkit');
    const organizer = { name: 'Ada', url: 'mailto:ada@example.com', status: 2 };
    Object.assign(database.events[0], {
      organizer,
      attendees: [organizer, { url: 'mailto:me@example.com', status: 3, me: true }],
    });
    write('eventkit', database);
    const { event } = await mac.call('calendar_event_get', { id });
    expect(event).to.include({ organizer: 'Ada', organizer_email: 'ada@example.com', my_status: 'declined' });
    expect((await mac.call('calendar_availability', { from: event.start, to: event.end })).busy).to.eql([]);
    expect(await mac.fails('calendar_event_update', { id, title: 'x' })).to.include({ code: 'send_disabled' });
  });

  it('gives the index each event once, with what its outline lacks', async () => {
    const start = `${mac.today(1)}T09:00`;
    await mac.call('calendar_event_create', {
      title: 'Swim',
      start,
      location: 'Lido',
      recurrence: { freq: 'daily', count: 2 },
    });
    const { source } = mac.bite.host.plugins.find(({ name }) => name === 'calendar');
    const entities = [];
    for await (const batch of source.crawl({ known: async () => new Map(), options: {} }, mac.bite.context('calendar')))
      entities.push(...batch.upsert);
    expect(entities.filter(({ title }) => title === 'Swim').map(({ body }) => body)).to.eql(['Lido', 'Lido']);
  });

  it('shows linked cards as one, but without the half in a hidden account', async () => {
    const card = (container) => ({
      id: `${container}-card`,
      container,
      link: 'both',
      givenName: 'Ada',
      emailAddresses: [{ value: `${container}@example.com` }],
    });
    const containers = ['icloud', 'clinic'].map((id) => ({ id, name: id }));
    write('contacts', { containers, groups: [], cards: [card('icloud'), card('clinic')] });
    const emails = async () =>
      (await mac.call('contacts_search', { query: 'ada' })).contacts.map((one) => one.emails.map(({ value }) => value));
    expect(await emails()).to.eql([['icloud@example.com', 'clinic@example.com']]);
    expect((await mac.call('contacts_get', { id: 'clinic-card' })).contact.emails).to.have.length(2);

    mac.bite.configure('disabled_apps = ["index"]\n[hide]\naccounts = ["clinic"]');
    expect(await emails()).to.eql([['icloud@example.com']]);
    await mac.call('contacts_delete', { id: 'icloud-card', confirm: true });
    expect(read('contacts').cards.map(({ id }) => id)).to.eql(['clinic-card']);
  });
});
