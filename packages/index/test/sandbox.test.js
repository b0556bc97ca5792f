import { expect } from 'chai';
import { startBite } from 'bite/testing';

describe('one search across the six apps', () => {
  let bite;
  const search = (input) => bite.call('search', input);
  const titles = async (query) => (await search({ query })).hits.map(({ title }) => title);
  before(async () => {
    bite = await startBite();
    await bite.call('index_rebuild', { wait: true });
  });
  after(() => bite.close());

  it('covers each app, and each hit opens as it says', async () => {
    const { coverage } = await search({ query: 'roof' });
    expect(coverage.map(({ state }) => state)).to.deep.equal(Array(6).fill('live'));
    for (const { app } of coverage) {
      const [{ open }] = (await search({ app, limit: 1 })).hits;
      expect(await bite.call(open.tool, open.arguments), app).to.be.an('object');
    }
  });

  it('neither serves nor drops the texts in a process without disk access, and says where a chat may be', async () => {
    const texts = { app: 'messages', limit: 200 };
    const { hits } = await search(texts);
    const denied = await startBite({ home: bite.home, faults: 'no-disk-access' });
    try {
      expect((await denied.call('search', texts)).hits).to.deep.equal([]);
      const { message, fix } = await denied.fails('index_forget', { container: '+14155550110' });
      expect(message).to.include('It may be in messages');
      expect(fix).to.include('Full Disk Access');
    } finally {
      await denied.close();
    }
    expect((await search(texts)).hits).to.deep.equal(hits);
  });

  it('has what bite has just written', async () => {
    await bite.call('reminders_create', { title: 'Quagga reminder' });
    await bite.call('notes_create', { title: 'Quagga note', body: 'Stripes' });
    await bite.call('calendar_event_create', { title: 'Quagga event', start: new Date().toISOString() });
    expect(await titles('quagga')).to.have.members(['Quagga reminder', 'Quagga note', 'Quagga event']);
  });

  it('follows a mark of old mail, and drops deleted mail', async () => {
    const input = { app: 'mail', account: 'iCloud', container: 'inbox', limit: 200 };
    const ids = async (filters) => (await search({ ...input, ...filters })).hits.map(({ id }) => id);
    const id = (await ids({ flagged: false })).at(-1);
    await bite.call('mail_mark', { id, flagged: true });
    expect(await ids({ flagged: true })).to.include(id);
    await bite.call('mail_delete', { id, confirm: true });
    expect(await ids()).not.to.include(id);
  });

  it('has an account again that was hidden while nobody searched', async () => {
    const count = async () => (await search({ app: 'mail', account: 'Nordlicht', limit: 200 })).hits.length;
    const before = await count();
    bite.configure('[hide]\naccounts = ["Nordlicht"]');
    await bite.call('mail_accounts');
    bite.configure('');
    expect(await count())
      .to.equal(before)
      .and.be.above(0);
  });

  it('forgets the messages of a Gmail label wherever else they are', async () => {
    const gmail = { app: 'mail', account: 'Gmail' };
    const ids = async (container) => (await search({ ...gmail, container, limit: 200 })).hits.map(({ id }) => id);
    const [inbox, receipts] = [await ids('inbox'), await ids('Receipts')];
    expect(inbox.filter((id) => receipts.includes(id))).not.to.have.length(0);
    const { deleted } = await bite.call('index_forget', { ...gmail, container: 'Receipts', confirm: true });
    expect(deleted).to.equal(receipts.length);
    expect(await ids('inbox')).to.deep.equal(inbox.filter((id) => !receipts.includes(id)));
    const { note } = await bite.call('mail_messages_search', { account: 'Gmail', mailbox: 'Receipts', body: 'the' });
    expect(note).to.include('forgotten');
  });
});
