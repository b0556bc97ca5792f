// Doing and then undoing restores the state, apart from new ids and the losses that the preview names.
import { expect } from 'chai';
import fc from 'fast-check';
import { target } from './target.js';

/** On a Mac each item also goes to the account's server. BITE_TEST_RUNS asks for more. */
const RUNS = { seed: 7, numRuns: Number(process.env.BITE_TEST_RUNS ?? (target === 'mac' ? 3 : 6)), endOnFailure: true };

const words = fc.constantFrom('a', 'Ünï "çode"', 'two\nlines', '😀');
const day = fc.integer({ min: 10, max: 28 }).map((date) => `2043-03-${date}`);
const time = fc.tuple(day, fc.constantFrom('00:00', '09:30', '23:00')).map((parts) => parts.join('T'));
const when = fc.oneof(day, time);
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const recurrence = fc.record({ freq: fc.constantFrom('daily', 'weekly'), count: fc.integer({ min: 3, max: 5 }) });

/** An edit that names at least one field, and none both to set and to clear. */
const edit = (fields, clearable) =>
  fc
    .tuple(some(fields), fc.subarray(clearable))
    .map(([set, clear]) => ({ ...set, clear: clear.filter((name) => !(name in set)) }))
    .filter(({ clear, ...set }) => clear.length + Object.keys(set).length > 0);

const without = (names, items) =>
  items.map((item) => Object.fromEntries(Object.entries(item).filter(([name]) => !names.includes(name))));

export function undoing(bite) {
  /** Checks the undo of a create, of an update and of a delete. */
  function itRestores(kind, { tool, fresh, change, pick = fc.constant({ at: 0 }), named, list, compared }) {
    const check = (property) => fc.assert(fc.asyncProperty(fresh, change, pick, property), RUNS);
    async function around(input, { at, ...extra }, act) {
      const title = bite.title();
      await bite.call(`${tool}_create`, { ...input, ...named(title) });
      const before = await list(title);
      await act({ id: before[at % before.length].id, ...extra });
      const { cannot_restore } = await bite.undo();
      expect(compared(await list(title), cannot_restore)).to.eql(compared(before, cannot_restore));
    }

    it(`takes back a new ${kind}`, () =>
      check(async (input) => {
        const title = bite.title();
        await bite.call(`${tool}_create`, { ...input, ...named(title) });
        expect(await list(title)).to.not.eql([]);
        await bite.undo();
        expect(await list(title)).to.eql([]);
      }));

    it(`restores a changed ${kind}`, () =>
      check((input, fields, picked) =>
        around(input, picked, (which) => bite.call(`${tool}_update`, { ...which, ...fields })),
      ));

    it(`restores a deleted ${kind}`, () =>
      check((input, _, picked) =>
        around(input, picked, (which) => bite.call(`${tool}_delete`, { ...which, confirm: true })),
      ));

    it(`leaves a ${kind} alone that has changed since`, async () => {
      const title = bite.title();
      await bite.call(`${tool}_create`, { ...fc.sample(fresh, RUNS)[0], ...named(title) });
      const [{ id: made }] = (await bite.call('activity', { limit: 1 })).changes;
      await bite.call(`${tool}_update`, { id: (await list(title))[0].id, ...named(`${title} again`) });
      expect(await bite.fails('undo', { id: made, confirm: true })).to.include({ code: 'conflict' });
    });
  }

  const details = { location: words, notes: words, alarms_minutes: fc.subarray([60, 5]) };
  itRestores('calendar event', {
    tool: 'calendar_event',
    fresh: fc.record({ start: when, recurrence, ...details }, { requiredKeys: ['start'] }),
    change: edit({ start: when, ...details }, ['location', 'notes', 'url']),
    pick: fc.record({ at: fc.nat(4), span: fc.constantFrom('this', 'future', 'all') }),
    named: (title) => ({ title }),
    list: async (text) =>
      (await bite.call('calendar_events_search', { text, from: '2043-01-01', to: '2043-12-31' })).events,
    compared(events, losses) {
      const regrouped = losses.some((loss) => /split in two|place in the series/.test(loss));
      // A changed occurrence stays detached, and then need not repeat its series' rule.
      const ruled = events.map((event, at) => ({
        ...event,
        recurrence: at === 0 && events.find((one) => one.recurrence)?.recurrence,
      }));
      return without(['id', 'created', 'modified', 'detached', ...(regrouped ? ['recurrence'] : [])], ruled);
    },
  });

  const reminder = { notes: words, due: when, alarm_time: time, priority: fc.constantFrom(0, 1, 5, 9) };
  itRestores('reminder', {
    tool: 'reminders',
    fresh: fc.oneof(some(reminder), fc.record({ due: when, recurrence })),
    change: edit({ ...reminder, completed: fc.boolean() }, ['notes', 'url', 'priority']),
    named: (title) => ({ title }),
    list: async (text) => (await bite.call('reminders_search', { text })).reminders,
    compared: (reminders, losses) =>
      without(
        ['id'],
        reminders.filter(({ completed }) => !(completed && losses.some((loss) => loss.includes('completed copy')))),
      ),
  });

  const card = {
    first: fc.constantFrom('Ada', 'Zoë'),
    org: fc.constantFrom('Quill', 'さくら'),
    emails: fc.subarray(['work=a@example.com', 'b@example.com']),
    phones: fc.subarray(['mobile=+1 415 555 0190', 'Boat=555-0191']),
    addresses: fc.subarray([{ city: 'Oakland' }, { label: 'work', street: '1 Main St' }]),
    birthday: fc.constantFrom('1990-05-17', '--12-31'),
  };
  itRestores('contact', {
    tool: 'contacts',
    fresh: some(card),
    change: edit(card, Object.keys(card)),
    named: (last) => ({ last }),
    list: async (last) =>
      (await bite.call('contacts_search', { query: last })).contacts.filter((one) => one.last.startsWith(last)),
    compared: (cards) => without(['id'], cards),
  });
}
