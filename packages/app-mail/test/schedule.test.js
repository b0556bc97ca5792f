import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '@bite/host';
import { DAY_MS, formatDay } from '@bite/kit/dates';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import fc from 'fast-check';
import { openMail } from '../src/open-mail.ts';
import { LiveMail, MOST_LISTED } from '../src/scripted/live.ts';
import { crawlLockPath } from '../src/scripted/memory.ts';
import { windowsOf } from '../src/scripted/schedule.ts';

describe("the schedule of Mail's crawl", () => {
  let bite;
  afterEach(() => bite?.close().then(() => (bite = undefined)));

  const crawlState = async () => (await bite.call('index_status')).crawl.state.state;
  async function untilCrawlIs(state) {
    while ((await crawlState()) !== state) await sleep(40);
  }

  it('begins after a live search, and later searches come from the index', async () => {
    bite = await startBite({ faults: 'no-disk-access' });
    await bite.call('mail_messages_search', { force_live: true });
    expect(await crawlState()).to.equal('never_run');
    const live = (await bite.cli(['mail', 'search', '--from', 'weeknight', '--limit', '3'])).json;
    await untilCrawlIs('done');
    const indexed = await bite.call('mail_messages_search', { from: 'weeknight', limit: 3 });
    expect([live.source, indexed.source]).to.eql(['live', 'index']);
    expect(indexed.messages.map(({ id }) => id)).to.eql(live.messages.map(({ id }) => id));
  });

  it('leaves brief and person their mail while it runs, and then has them say how old the index is', async () => {
    bite = await startBite({ faults: 'no-disk-access' });
    const lock = tryLock(crawlLockPath(bite.host));
    expect((await bite.call('person', { query: 'Dale' })).mail).to.not.be.empty;
    expect((await bite.call('brief')).unread_mail).to.not.be.empty;
    lock.release();
    await bite.call('index_rebuild', { app: 'mail', wait: true });
    const { coverage } = await bite.call('brief');
    expect(coverage.find(({ app }) => app === 'mail').missing).to.include('the index of');
  });

  it('can be cancelled without holding back the other apps', async () => {
    bite = await startBite({ faults: 'no-disk-access,hang:mail' });
    await bite.call('index_rebuild', { app: 'mail' });
    expect(await bite.call('index_crawl_cancel')).to.include({ cancelled: true });
    const { per_app } = await bite.call('index_status');
    expect(per_app.filter(({ state }) => state === 'stale').map(({ app }) => app)).to.eql(['mail']);
  });

  it('can be narrowed to a mailbox, or kept from a folder, before the app was ever read', async () => {
    bite = await startBite({ faults: 'no-disk-access' });
    expect(await bite.call('index_rebuild', { app: 'mail', mailbox: 'Clinic', wait: true })).to.include({ indexed: 4 });
    expect(await bite.call('index_forget', { app: 'notes', account: 'iCloud' })).to.include({ confirm_required: true });
  });

  it('is not begun by a read of the store', async () => {
    bite = await startBite();
    await bite.call('mail_messages_search');
    expect(await crawlState()).to.equal('never_run');
  });

  it('waits for Mail while it is closed', async () => {
    bite = await startBite({ faults: 'no-disk-access,not-running:mail' });
    expect((await bite.call('index_rebuild', { app: 'mail', wait: true })).errors).to.eql([
      'mail: Mail is not running. A job waits for it to be opened.',
    ]);
    expect(await crawlState()).to.equal('waiting_mail');
  });

  it('names the window that it is reading in a deferred listing', async () => {
    bite = await startBite({ faults: 'no-disk-access' });
    const { source } = bite.host.plugins.find(({ name }) => name === 'mail');
    const request = { known: async () => new Map(), options: { noBody: true } };
    for await (const { upsert } of source.crawl(request, bite.context('mail'))) {
      if (upsert.length === 0) continue;
      const { window } = (await bite.call('mail_accounts')).indexing;
      expect(formatDay(upsert.at(-1).date) >= window, window).to.equal(true);
      expect(upsert[0].date - Date.parse(window)).to.be.below(32 * DAY_MS);
    }
  });

  it('goes back 30 days and then 10 at a time', () => {
    const now = Date.UTC(2026, 5, 1);
    const ages = fc.array(fc.integer({ min: -DAY_MS, max: 400 * DAY_MS }), { maxLength: 60 });
    const check = (drawn) => {
      const messages = drawn.toSorted((a, b) => a - b).map((age) => ({ received: now - age }));
      const windows = windowsOf(messages, now);
      expect(windows.flatMap((window) => window.messages)).to.eql(messages);
      expect(new Set(windows.map(({ since }) => since)).size).to.equal(windows.length);
      for (const { since, messages: inside } of windows) {
        const days = (now - since) / DAY_MS;
        expect(days >= 30 && days % 10 === 0, String(days)).to.equal(true);
        for (const { received } of inside) expect(received - since).to.be.within(0, (days === 30 ? 31 : 10) * DAY_MS);
      }
    };
    fc.assert(fc.property(ages, check), { seed: 8, numRuns: 100 });
  });

  it('lists all of a mailbox that is too large for one reply', async () => {
    bite = await startBite({ faults: 'no-disk-access' });
    const { places } = await openMail(bite.context('mail'));
    const mailboxes = places.mailboxes.filter(({ account, role }) => account.name === 'iCloud' && role === 'inbox');
    const all = Array.from({ length: MOST_LISTED + 500 }, (_, at) => ({
      row: at + 1,
      received: 1e12 - Math.floor(at / 7) * 1000,
      subject: '',
      sender: '',
      messageId: '',
    }));
    const call = (_method, { newest: { count, until = Infinity } }) =>
      all.filter(({ received }) => received <= until).slice(0, count);
    expect(await new LiveMail({ call }, { ...places, mailboxes }).listAll()).to.have.length(all.length);
  });
});
