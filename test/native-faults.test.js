import { startBite } from 'bite/testing';
import { expect } from 'chai';

const APPS = {
  calendar: {
    pane: 'Privacy_Calendars',
    create: ['calendar_event_create', { title: 'Unrepeated', start: '2041-03-05' }],
    search: ['calendar_events_search', { text: 'Unrepeated', from: '2041-03-05' }],
    rows: 'events',
  },
  reminders: {
    pane: 'Privacy_Reminders',
    create: ['reminders_create', { title: 'Unrepeated' }],
    search: ['reminders_search', { text: 'Unrepeated' }],
    rows: 'reminders',
  },
  contacts: {
    pane: 'Privacy_Contacts',
    create: ['contacts_create', { first: 'Unrepeated' }],
    search: ['contacts_search', { query: 'Unrepeated' }],
    rows: 'contacts',
  },
};

describe('Calendar, Reminders and Contacts, when things go wrong', () => {
  let denied;
  before(async () => {
    denied = await startBite({ faults: Object.keys(APPS).map((app) => `deny:${app}`) });
  });
  after(() => denied.close());

  for (const [app, { pane, create, search, rows }] of Object.entries(APPS)) {
    it(`${app}: replays a read whose helper dies, but never a create`, async () => {
      const env = { BITE_SANDBOX_FAULTS: 'die-on-first-read,die-after-first-write' };
      const client = await denied.mcp({ env, args: ['--tools', app] });
      expect((await client.call(...search))[rows]).to.eql([]);
      const { code, fix } = await client.call(...create).catch((error) => error);
      expect([code, fix.includes(search[0])]).to.eql(['helper_exited', true]);
      expect((await client.call(...search))[rows]).to.have.length(1);
      await client.close();
    });

    it(`${app}: links to System Settings when access is denied`, async () => {
      const { code, fix } = await denied.fails(...search);
      expect([code, fix.includes(`x-apple.systempreferences:com.apple.preference.security?${pane}`)]).to.eql([
        'permission_denied',
        true,
      ]);
    });
  }

  it('leaves other apps without names, and without an error, when Contacts is denied', async () => {
    const { findPeople, nameHandles } = denied.host.hooks;
    const context = denied.context('messages');
    expect([await findPeople.promise('Sam', context), await nameHandles.promise(['+14155550101'], context)]).to.eql([
      undefined,
      undefined,
    ]);
  });
});
