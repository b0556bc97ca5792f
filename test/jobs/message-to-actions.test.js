import { startBite } from 'bite/testing';
import { expect } from 'chai';

const PACKING = ['Passports', 'Adapters'];

/** A moment as an .ics file writes it in that zone. */
const wallClock = (time, timeZone) =>
  new Date(time).toLocaleString('sv', { timeZone }).replace(' ', 'T').replace(/[-:]/g, '');

/** An .ics time in ISO 8601, with its zone's offset on that day. */
function withOffset(clock, timeZone) {
  const local = clock.replace(/(....)(..)(..)T(..)(..)(..)/, '$1-$2-$3T$4:$5:$6');
  const shown = new Date(`${local}Z`).toLocaleString('en', { timeZone, timeZoneName: 'longOffset' });
  return local + (/GMT([+-][\d:]+)/.exec(shown)?.[1] ?? 'Z');
}

describe('job: put this trip in my calendar, make a packing list, add it to the trip note, and tell the family', () => {
  let bite;
  before(async () => {
    bite = await startBite({ config: 'disabled_apps = ["index"]' });
  });
  after(() => bite.close());

  it('keeps local times and photos, and a retry makes no duplicates', async () => {
    const questions = [];
    const mcp = await bite.mcp({ elicit: (question) => questions.push(question) > 0 });
    const [booking] = (await mcp.call('mail_messages_search', { attachment: '.ics', subject: 'trip' })).messages;
    const name = booking.attachment_names.find((file) => file.endsWith('.ics'));
    const { text: itinerary } = await mcp.call('mail_attachment_read', { id: booking.id, name });
    const flights = [...itinerary.matchAll(/SUMMARY:(.*)\nDTSTART;TZID=(.*):(.*)\nDTEND;TZID=(.*):(.*)/g)];
    const family = (await mcp.call('messages_chats_recent')).chats.find((chat) => chat.name === 'Family');

    async function act() {
      const once = (tool, key, input) => mcp.call(tool, { ...input, idempotency_key: key });
      for (const [, title, fromZone, start, toZone, end] of flights) {
        const times = { start: withOffset(start, fromZone), end: withOffset(end, toZone), time_zone: fromZone };
        await once('calendar_event_create', title, { title, ...times });
      }
      const { list } = await once('reminders_list_create', 'list', { title: 'Packing for Lisbon' });
      for (const title of PACKING) await once('reminders_create', title, { title, list_id: list.id });
      return once('messages_send', 'news', { to: family.id, text: 'The flights to Lisbon are booked' });
    }
    expect(await act()).to.include({ sent: true });
    await act();

    const [{ id }] = (await mcp.call('notes_search', { text: 'Lisbon trip' })).notes;
    const { note } = await mcp.call('notes_get', { id });
    const refusal = await mcp.call('notes_update', { id, body: PACKING.join(', '), append: true });
    expect(refusal.confirm_required).to.be.true;
    expect(JSON.stringify(refusal)).to.include('attachment');
    expect((await mcp.call('notes_get', { id })).note).to.deep.equal(note);
    expect(note.attachments).to.have.length(2);

    const to = withOffset(flights.at(-1)[5], 'UTC').slice(0, 10);
    const { events } = await mcp.call('calendar_events_search', { text: 'Flight AT23', to: `${to}T23:59-12:00` });
    expect(events).to.have.length(2);
    for (const [at, [, title, fromZone, start, toZone, end]] of flights.entries()) {
      const event = events[at];
      expect([event.title, wallClock(event.start, fromZone), wallClock(event.end, toZone)]).to.deep.equal([
        title,
        start,
        end,
      ]);
    }
    expect((await mcp.call('reminders_search', { list: 'Packing for Lisbon' })).reminders).to.have.length(
      PACKING.length,
    );
    expect((await mcp.call('messages_history', { chat_id: family.id, text: 'are booked' })).messages).to.have.length(1);
    expect(questions).to.have.length(1);
    expect(questions[0]).to.include('+15055550102').and.include('The flights to Lisbon are booked');
  });
});
