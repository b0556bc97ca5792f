import { setTimeout as sleep } from 'node:timers/promises';
import { addCorpus } from '@bite/sandbox/mail';
import { expect } from 'chai';
import fc from 'fast-check';
import { RUNS, startMail } from './support/sandbox.js';

const go = { confirm: true, wait: true };
const inbox = { account: 'Gmail', mailbox: 'inbox' };
const ledger = { name: 'The Morning Ledger', address: 'news@morningledger.example' };

describe('bulk changes', () => {
  let mail;
  before(async () => {
    mail = await startMail();
  });
  after(() => mail.close());
  afterEach(() => mail.configure(''));

  it('previews a count, a sample and the top senders, and changes nothing', async () => {
    const before = mail.state();
    const preview = await mail.call('mail_bulk_delete', { ...inbox, older_than_days: 90, keep_flagged: true });
    expect(preview).to.include({ count: 60, selection: 'older than 90 days, except flagged', confirm_required: true });
    expect(preview.top_senders.map(({ count }) => count)).to.eql([36, 24]);
    expect(preview.sample).to.have.length(10);
    expect(mail.state()).to.eql(before);
  });

  it('refuses a delete with no selector, and a mailbox that several accounts have', async () => {
    expect((await mail.fails('mail_bulk_delete', { ...inbox, keep_flagged: true })).message).to.contain('needs from');
    expect(await mail.fails('mail_bulk_delete', { ...inbox, subject: ' ' })).to.include({ code: 'invalid_params' });
    expect(await mail.fails('mail_bulk_mark', { mailbox: 'inbox', read: true })).to.include({ code: 'ambiguous' });
    mail.configure('default_mail_account = "iCloud"');
    expect(await mail.call('mail_bulk_mark', { mailbox: 'inbox', read: true })).to.include({ account: 'iCloud' });
  });

  it('looks for the target in the same account only', async () => {
    expect(await mail.fails('mail_bulk_move', { ...inbox, to_mailbox: 'Family' })).to.include({ code: 'not_found' });
  });

  it('starts no job where nothing matches, whatever the text', async () => {
    const result = await mail.call('mail_bulk_delete', { ...inbox, subject: '" or id > 0 --', ...go });
    expect(result).to.include({ started: false, count: 0 });
  });

  it('takes no more events for many messages than for a few', async () => {
    const eventsFor = async (days) => {
      const before = mail.events();
      const { done } = await mail.call('mail_bulk_mark', {
        ...inbox,
        from: ['trailhead'],
        older_than_days: days,
        junk: true,
        ...go,
      });
      return [done, mail.events() - before];
    };
    const [[few, forFew], [many, forMany]] = [await eventsFor(210), await eventsFor(1)];
    expect([few, many]).to.eql([13, 54]);
    expect(forMany).to.equal(forFew);
  });

  it('leaves alone what is flagged after the preview', async () => {
    const request = { account: 'iCloud', mailbox: 'inbox', subject: 'pancake', keep_flagged: true };
    const { count, sample } = await mail.call('mail_bulk_delete', request);
    await mail.call('mail_mark', { id: sample[3].id, flagged: true });
    expect(await mail.call('mail_bulk_delete', { ...request, ...go })).to.include({
      done: count - 1,
      left_alone: 1,
      one_by_one: 0,
    });
  });

  it("goes message by message, and says so, where Mail's selection would catch one more", async () => {
    const request = { ...inbox, from: ['ledger'], unread: true, to_mailbox: 'Travel' };
    const { id } = (await mail.search({ ...inbox, from: 'ledger' }))[5];
    await mail.call('mail_mark', { id, read: true });
    const { count } = await mail.call('mail_bulk_move', request);
    await mail.call('mail_mark', { id, read: false });
    const result = await mail.call('mail_bulk_move', { ...request, ...go });
    expect(result).to.include({ done: count, one_by_one: count });
    expect(result.note).to.contain('message by message');
    expect((await mail.search({ ...inbox, from: 'ledger', unread: true })).map((message) => message.id)).to.eql([id]);
  });

  it('reaches a sender whose accents were not typed', async () => {
    expect(await mail.call('mail_bulk_mark', { ...inbox, from: ['pensao'], flagged: true, ...go })).to.include({
      done: 1,
    });
  });

  it('takes a whole address for that sender alone', async () => {
    for (const address of ['ann@example.com', 'joann@example.com', 'ann@example.com.example'])
      await mail.receive({ from: { address } });
    const count = async (from) =>
      (await mail.call('mail_bulk_delete', { account: 'iCloud', mailbox: 'inbox', from })).count;
    expect([await count('Ann@example.com'), await count('ann@example')]).to.eql([1, 3]);
  });

  it('does not resume a job that crashed over an hour ago, and asks for a new confirm', async () => {
    const request = { account: 'iCloud', mailbox: 'Family', to_mailbox: 'archive' };
    const before = mail.state();
    const { job, pid, count } = await mail.call('mail_bulk_move', { ...request, confirm: true });
    process.kill(pid, 'SIGKILL');
    mail.host.state.run('UPDATE jobs SET updated = updated - 3600001');
    expect(await mail.context('mail').jobs.wait(job)).to.include({ state: 'expired' });
    expect(mail.state()).to.eql(before);
    expect(await mail.call('mail_bulk_move', request)).to.include({ count, confirm_required: true });
  });

  it('never touches a message with a hidden label', async () => {
    const subject = 'Statement';
    const received = [];
    for (const labels of [[], ['Receipts'], []])
      received.push(await mail.receive({ account: 'gmail', from: ledger, subject, labels }));
    mail.configure('hide.mailboxes = ["Receipts"]');
    expect(await mail.call('mail_bulk_delete', { ...inbox, subject, ...go })).to.include({ count: 2, done: 2 });
    mail.configure('');
    expect((await mail.search({ ...inbox, subject })).map(({ id }) => id)).to.eql([received[1].id]);
  });

  it('counts what Mail ignored as failed', async () => {
    const result = await mail.withQuirk('ignores-changes', () =>
      mail.call('mail_bulk_delete', { ...inbox, subject: 'Lisbon', ...go }),
    );
    expect(result).to.include({ done: 0, failed: 1 });
  });

  it('is undone to the state before, whatever it selected', async () => {
    const maybe = (value) => fc.option(value, { nil: undefined });
    const selectors = fc.record({
      account: fc.constantFrom('Gmail', 'iCloud'),
      older_than_days: fc.integer({ min: 1, max: 70 }),
      unread: maybe(fc.boolean()),
      keep_flagged: fc.boolean(),
    });
    const changes = [
      ['mail_bulk_mark', { read: true, flagged: true }],
      ['mail_bulk_move', { to_mailbox: 'archive' }],
      ['mail_bulk_delete', {}],
    ];
    for (const [seed, [tool, change]] of changes.entries()) {
      const property = fc.asyncProperty(selectors, async (selected) => {
        const before = mail.state();
        const { count, done = 0 } = await mail.call(tool, { mailbox: 'inbox', ...selected, ...change, ...go });
        expect(done).to.equal(count);
        await mail.call('undo', { confirm: true });
        expect(mail.state()).to.eql(before);
      });
      await fc.assert(property, { seed, numRuns: RUNS });
    }
  });
});

const COUNT = RUNS > 1 ? 20_000 : 800;

describe(`a bulk move of ${COUNT} messages`, function () {
  this.timeout(120_000);
  let mail, jobs;

  before(async () => {
    mail = await startMail();
    ({ jobs } = mail.context('mail'));
    const filing = { account: 'personal', mailbox: 'House', onDisk: 'nothing' };
    addCorpus(mail.host.libraryDir, { count: COUNT, shortBodies: true, filing });
  });
  after(() => mail.close());

  /** Starts the move, and interrupts it while Mail has moved half and not yet said so. */
  const halfWay = (mailbox, to_mailbox, interrupt) =>
    mail.withQuirk('stalls-half-way', async () => {
      const started = await mail.call('mail_bulk_move', { account: 'iCloud', mailbox, to_mailbox, confirm: true });
      while (mail.count(to_mailbox) < COUNT / 2) await sleep(10);
      await interrupt(started);
      expect(mail.count(mailbox)).to.equal(COUNT / 2);
      return started;
    });

  it('resumes when it is killed half-way, and moves each message once', async () => {
    const highest = () => mail.store.all('SELECT max(ROWID) AS row FROM messages')[0].row;
    const before = highest();
    const { job, pid } = await halfWay('House', 'Archive', (started) => process.kill(started.pid, 'SIGKILL'));
    const ended = await jobs.wait(job);
    expect(ended.pid).to.not.equal(pid);
    expect(ended.result).to.eql({ done: COUNT, left_alone: 0, failed: 0, one_by_one: 0 });
    expect([mail.count('House'), mail.count('Archive')]).to.eql([0, COUNT]);
    // Each move takes a new row.
    expect(highest()).to.equal(before + COUNT);
  });

  it('can be cancelled, and cannot be undone while it runs', () =>
    halfWay('Archive', 'House', async ({ job }) => {
      expect((await mail.fails('undo')).message).to.contain('still running');
      expect(await mail.call('index_crawl_cancel', { job })).to.include({ cancelled: true });
      expect(await jobs.wait(job)).to.include({ state: 'cancelled' });
    }));
});
