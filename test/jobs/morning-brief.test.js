import { startBite } from 'bite/testing';
import { expect } from 'chai';

describe('job: what is on today, what is overdue, and who is waiting for me?', () => {
  let bite;
  before(async () => {
    bite = await startBite({ env: { TZ: 'America/Los_Angeles' } });
  });
  after(() => bite.close());

  it('takes one call, and under 2,000 tokens', async () => {
    const mcp = await bite.mcp();
    expect((await mcp.getPrompt({ name: 'daily-brief' })).messages[0].content.text).to.include('Call brief');
    const brief = await mcp.call('brief');

    // JSON that is full of ids and times takes about 2.5 characters a token.
    expect(JSON.stringify(brief).length).to.be.below(2000 * 2.5);
    expect(brief.time_zone).to.equal('America/Los_Angeles');
    expect(brief.now).to.match(new RegExp(`^${brief.date}T.*-0[78]:00$`));
    expect(brief.overdue.map(({ title }) => title)).to.include('Send the receipts to Siobhán');
    const senders = brief.unread_mail.map(({ from }) => from);
    expect(senders.join())
      .to.include('Priya Natarajan')
      .and.not.match(/news|no-?reply/i);
    expect(brief.unread_chats.map(({ name, unread }) => [name, unread])).to.deep.equal([
      ['Family', 2],
      ['Dale Kowalski', 1],
    ]);
    expect(brief.coverage.map(({ state }) => state)).to.deep.equal(['live', 'live', 'live', 'live']);
  });

  it("gives my answer to today's meeting, and names the app that it could not read", async () => {
    const mcp = await bite.mcp({ env: { BITE_SANDBOX_FAULTS: 'deny:reminders' } });
    const brief = await mcp.call('brief');
    expect(brief.events.find(({ title }) => title === 'Aurora review').my_status).to.equal('accepted');
    expect(brief.coverage.filter(({ state }) => state !== 'live').map(({ app }) => app)).to.deep.equal(['reminders']);
  });
});
