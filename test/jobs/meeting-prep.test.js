import { startBite } from 'bite/testing';
import { expect } from 'chai';

describe('job: brief me for my 2 pm', () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  after(() => bite.close());

  it('leads from the event to its people, and from each to recent mail, texts and notes', async () => {
    const mcp = await bite.mcp();
    const { events } = await mcp.call('brief');
    const { id } = events.find(({ start }) => start.includes('T14:00'));
    const { event } = await mcp.call('calendar_event_get', { id });
    const others = event.attendees.filter(({ me }) => !me);
    const people = await Promise.all(others.map(({ email }) => mcp.call('person', { query: email })));

    expect(people.map(({ contact }) => contact.name)).to.include.members(['Priya Natarajan', 'Marcus Bell']);
    for (const { contact, mail, meetings, coverage } of people) {
      expect(mail, contact.name).to.not.be.empty;
      expect(
        meetings.map((meeting) => meeting.id),
        contact.name,
      ).to.include(id);
      expect(coverage.filter(({ state }) => state !== 'live')).to.be.empty;
    }
    const priya = people.find(({ contact }) => contact.first === 'Priya');
    expect(priya.mail[0].subject).to.include('Aurora');
    expect(priya.messages.map(({ text }) => text).join()).to.include('load test passed');
    expect(priya.notes[0].snippet).to.include('Priya');
  });
});
