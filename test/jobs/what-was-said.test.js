import { startBite } from 'bite/testing';
import { expect } from 'chai';

const YEAR_MS = 365 * 86_400_000;

describe('job: what did my contractor say about the roof, by mail or text?', () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  after(() => bite.close());

  it('takes one search, whose hits are dated quotations that open', async () => {
    const mcp = await bite.mcp();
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
