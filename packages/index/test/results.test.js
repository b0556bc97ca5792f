import { expect } from 'chai';
import { PLACES } from './support/toy.js';
import { startToy } from './support/start.js';

const day = (date) => new Date(`${date}T12:00`).getTime();
const padding = 'Nothing of note happened on that day. '.repeat(60);

const ITEMS = [
  { id: 'in-body', title: 'Minutes', body: 'We spoke about the budget today', date: day('2030-01-03') },
  { id: 'in-title', title: 'Budget', body: 'We spoke about many things today', date: day('2030-01-01') },
  { id: 'by-name', title: 'Hello', people: ['Ola Falk <ola@example.com>'], body: 'See you', date: 1 },
  { id: 'names', title: 'Hello', people: ['Pia <pia@example.com>'], body: 'See Falk', date: 2 },
  { id: 'original', title: 'Plan', body: `${padding} The Café opens in May. ${padding}`, date: 1 },
  ...Array.from({ length: 90 }, (_, at) => ({
    id: `reply-${at}`,
    body: 'Yes',
    quoted: 'The Café opens',
    date: 9 + at,
  })),
  { id: 'mail', people: ['A. W. <A.Weber@Example.org>'], body: 'roof', unread: true, date: day('2030-02-01') },
  { id: 'text', people: ['+14155550123'], body: 'roof', unread: false, flagged: true, date: day('2030-02-02') },
  { id: 'meeting', people: ['Anna Weber'], body: 'roof', completed: true, date: day('2030-02-03') },
  { id: 'mention', people: ['lind@example.com'], body: 'roof, ask anna@example.com', date: day('2030-02-04') },
  { id: 'desk', account: 'a-work', containers: ['f-desk', 'f-odd'], title: 'Roof tiles', date: day('2030-02-05') },
  { id: 'binned', containers: ['f-trash'], discarded: true, body: 'roof', date: day('2030-02-06') },
  { id: 'far', body: ['Velocity', 'Cities', '(415) 555-0199', '東北', '東京', 'Stromrechnung'].join(` ${padding}`) },
  { id: 'bare', title: 'Not downloaded', bodyMissing: true },
  ...Array.from({ length: 400 }, (_, at) => ({
    id: `same-${at}`,
    body: at < 390 ? 'weekly weekly report' : `weekly ${padding}`,
    flagged: at >= 390,
    date: day('2020-01-01') + at,
  })),
];

describe('search results', () => {
  let toy;
  before(async () => {
    toy = await startToy(ITEMS);
    await toy.rebuild();
  });
  after(() => toy.close());

  it('counts titles and people for more than bodies', async () => {
    expect(await toy.ids('budget')).to.deep.equal(['in-title', 'in-body']);
    expect(await toy.ids('falk')).to.deep.equal(['by-name', 'names']);
  });

  it('puts a long original before the short replies that quote it', async () => {
    const { hits } = await toy.call('search', { query: 'cafe', limit: 2 });
    expect(hits.map(({ id }) => id)).to.deep.equal(['original', 'reply-89']);
    expect(hits[1].snippet).to.equal('> The Café opens');
  });

  it('shows the match as it was written, and how to open the item there', async () => {
    const [hit] = (await toy.call('search', { query: 'CAFE' })).hits;
    expect(hit.snippet).to.match(/^….* The Café opens in May\. .*…$/);
    expect(hit).to.include({ app: 'toy', account: 'Home', container: 'Inbox', title: 'Plan' });
    expect(hit.open).to.deep.equal({ tool: 'toy_get', arguments: { id: 'original', offset: padding.length + 5 } });
  });

  for (const [query, written] of [
    ['city', 'Cities'],
    ['"opens in may"', 'opens in May'],
    ['4155550199', '(415) 555-0199'],
    ['東京', '東京'],
    ['strom*', 'Stromrechnung'],
    ['rechnung', 'Stromrechnung'],
    ['stromrechnugn', 'Stromrechnung'],
  ]) {
    it(`cuts the snippet for ${query} around ${written}`, async () => {
      expect((await toy.call('search', { query })).hits[0].snippet).to.include(written);
    });
  }

  it('sorts by date over all matches, not only the best', async () => {
    expect(await toy.ids('weekly', { sort: 'newest', limit: 2 })).to.deep.equal(['same-399', 'same-398']);
  });

  it('filters before it cuts', async () => {
    expect(await toy.ids('weekly', { flagged: true, limit: 10 })).to.have.length(10);
  });

  it('pages through equal scores without a gap or a repeat', async () => {
    const ids = [];
    for (let cursor, truncated = true; truncated; ) {
      const page = await toy.call('search', { query: 'weekly', limit: 30, cursor });
      ids.push(...page.hits.map(({ id }) => id));
      ({ next_cursor: cursor, truncated } = page);
    }
    expect([ids.length, new Set(ids).size]).to.deep.equal([400, 400]);
  });

  const FILTERS = [
    [{}, ['mail', 'text', 'meeting', 'mention', 'desk']],
    [{ account: 'work' }, ['desk']],
    [{ container: 'Inbox', account: 'Work' }, ['desk']],
    [{ mailbox: 'inbox', since: '2030-02-04' }, ['mention', 'desk']],
    [{ container: PLACES.at(-1).name }, ['desk']],
    [{ container: 'Trash' }, ['binned']],
    [{ since: '2030-02-02', until: '2030-02-02' }, ['text']],
    [{ unread: true }, ['mail']],
    [{ unread: false }, ['text']],
    [{ completed: true }, ['meeting']],
    [{ subject: 'ROOF' }, ['desk']],
    [{ body: 'ask' }, ['mention']],
    [{ body: 'Roofs' }, ['mail', 'text', 'meeting', 'mention']],
    [{ person: 'Anna Weber' }, ['mail', 'text', 'meeting']],
    [{ person: 'anna@example.com' }, ['mail', 'text', 'meeting']],
    [{ person: '415.555.0123' }, ['text']],
  ];
  for (const [filter, ids] of FILTERS) {
    it(`filters by ${JSON.stringify(filter)}`, async () => {
      expect(await toy.ids('roof', filter)).to.have.members(ids);
    });
  }

  it('gives the total on the last page, where it is known', async () => {
    const first = await toy.call('search', { query: 'roof', limit: 3 });
    expect(first).not.to.have.property('total');
    expect(await toy.call('search', { query: 'roof', limit: 3, cursor: first.next_cursor })).to.include({ total: 5 });
  });

  it('lists the newest first without a query', async () => {
    expect(await toy.ids(undefined, { limit: 2 })).to.deep.equal(['desk', 'mention']);
    expect(await toy.ids(undefined, { person: 'weber' })).to.deep.equal(['meeting', 'text', 'mail']);
  });

  it('matches a name that is no contact as people wrote it, and says so', async () => {
    const { hits, note } = await toy.call('search', { person: 'falk' });
    expect(hits.map(({ id }) => id)).to.deep.equal(['by-name']);
    expect(note).to.include('No contact');
  });

  const REFUSALS = [
    [{ person: 'Anna' }, 'ambiguous', 'Anna Lind'],
    [{ account: 'Play' }, 'not_found', '"Work"'],
    [{ container: 'Outbox' }, 'not_found', '"Clinic"'],
    [{ app: 'music' }, 'invalid_params', 'toy'],
    [{ query: '?!' }, 'invalid_params', 'no letter'],
    [{ query: 'roof OR -gutter' }, 'invalid_params', 'excluded'],
    [{ query: 'a'.repeat(1001) }, 'invalid_params', '1000'],
    [{ since: '2030-02-02', until: '2030-02-01' }, 'invalid_params', 'after'],
    [{ cursor: 'nonsense' }, 'invalid_params', 'cursor'],
  ];
  for (const [input, code, words] of REFUSALS) {
    it(`refuses a wrong ${Object.keys(input).join(' and ')} with ${code}, naming ${words}`, async () => {
      const error = await toy.fails('search', { query: 'roof', ...input });
      expect(error.code).to.equal(code);
      expect(error.message).to.include(words);
    });
  }

  it('states what it covers and what is missing', async () => {
    const { coverage } = await toy.call('search', { query: 'roof' });
    expect(coverage).to.deep.equal([{ app: 'toy', state: 'live', missing: '1 item is indexed without a body.' }]);
  });

  it('gives the same hits over MCP and in a terminal', async () => {
    const { hits } = await toy.call('search', { query: 'budget' });
    const [client, run] = await Promise.all([toy.mcp(), toy.cli(['search', 'budget'])]);
    expect(run.json.hits).to.deep.equal(hits);
    expect((await client.call('search', { query: 'budget' })).hits).to.deep.equal(hits);
  });
});
