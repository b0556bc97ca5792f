import { startBite } from 'bite/testing';
import { expect } from 'chai';

const YEAR_MS = 365 * 86_400_000;

describe('jobs about people', () => {
  let bite;
  let mcp;
  before(async () => {
    bite = await startBite();
    mcp = await bite.mcp();
  });
  after(() => bite.close());

  it('prepares a meeting: leads from the event to its people, and from each to recent mail, texts and notes', async () => {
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

  it('finds what someone said by mail or text in one search, whose hits are dated quotations that open', async () => {
    const search = () => mcp.call('search', { query: 'roof', person: 'contractor' });
    // The first search starts the index, and on a busy machine says that it is not whole yet.
    let answer = await search();
    while (answer.coverage.some(({ state }) => state === 'indexing')) answer = await search();

    const quoting = (words) => answer.hits.find(({ snippet }) => snippet?.includes(words));
    const [mail, text, oldText] = ['past patching', 'decking is sound', 'Gutters are cleared'].map(quoting);
    expect([mail.app, text.app, oldText.app]).to.deep.equal(['mail', 'messages', 'messages']);
    expect(text.snippet).to.include('Dale Kowalski: The roof decking');
    expect(Date.parse(oldText.date)).to.be.below(Date.now() - YEAR_MS);
    expect(Date.parse(mail.date)).to.be.above(Date.now() - YEAR_MS);
    const live = answer.coverage.filter(({ state }) => state === 'live').map(({ app }) => app);
    expect(live).to.include.members(['mail', 'messages']);

    expect((await mcp.call(mail.open.tool, mail.open.arguments)).message.content).to.include('$8,450');
    const { messages } = await mcp.call(text.open.tool, text.open.arguments);
    expect(messages.find(({ id }) => id === text.open.arguments.around).text).to.match(/^The roof decking/);
  });
});
