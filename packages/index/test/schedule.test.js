import { join } from 'node:path';
import { mock } from 'node:test';
import { openWritable } from '@bite/host';
import { expect } from 'chai';
import { eventually, jobsOf, settle, startToy } from './support/start.js';

const MINUTE = 60_000;
const items = [{ id: 'a', body: 'apricot' }];

describe('the schedule of a scripted crawl', () => {
  let toy, scripted;
  beforeEach(async () => {
    toy = await startToy(items);
    scripted = await toy.beside({ TOY_ROUTE: 'scripting' });
  });
  afterEach(() => {
    mock.restoreAll();
    return toy.close();
  });

  const crawlState = async () => (await scripted.call('index_status')).crawl.state.state;

  /** How many crawls a read of the app starts, that many minutes from now. */
  async function crawlsOfRead(minutes, reader) {
    const bite = reader ?? (await toy.beside({ TOY_ROUTE: 'scripting' }));
    const before = jobsOf(toy).list().length;
    const then = Date.now() + minutes * MINUTE;
    mock.method(Date, 'now', () => then);
    await bite.host.hooks.refresh.promise('toy', bite.context('toy'));
    mock.restoreAll();
    await settle(toy);
    return jobsOf(toy).list().length - before;
  }

  it('begins with the first read, and goes on once the index is a day old', async () => {
    expect([await crawlsOfRead(0), await crawlsOfRead(23 * 60), await crawlsOfRead(25 * 60)]).to.eql([1, 0, 1]);
    expect(await scripted.ids('apricot')).to.eql(['a']);
  });

  it('is checked by a process at most every 15 minutes', async () => {
    scripted.configure('auto_refresh_hours = 0.01');
    await scripted.call('index_status');
    const started = [];
    for (const minutes of [0, 14, 16]) started.push(await crawlsOfRead(minutes, scripted));
    expect(started).to.eql([1, 0, 1]);
  });

  it('starts nothing with auto_refresh_hours = 0', async () => {
    scripted.configure('auto_refresh_hours = 0');
    await scripted.call('index_status');
    expect(await crawlsOfRead(0, scripted)).to.equal(0);
  });

  it('tries a failed crawl again after 15 minutes, and after five failures only the next day', async () => {
    toy.put(items, { failure: 'Not now.' });
    await scripted.rebuild();
    expect([await crawlsOfRead(14), await crawlsOfRead(16)]).to.eql([0, 1]);
    await scripted.rebuild();
    await scripted.rebuild();
    expect([await crawlsOfRead(16), await crawlsOfRead(23 * 60), await crawlsOfRead(25 * 60)]).to.eql([1, 0, 1]);
  });

  it('does not overwrite what bite writes while it runs, and the next one does', async () => {
    const listed = [
      { id: 'new', body: 'plum', date: 2 },
      { id: 'old', body: 'apricot', date: 1 },
    ];
    toy.put(listed, { batchSize: 1, stallAfter: 1 });
    await scripted.call('index_rebuild');
    await eventually(async () => (await scripted.call('index_status')).total === 1);
    await scripted.call('toy_add', { id: 'old', body: 'quince' });
    toy.put(listed);
    await settle(toy);
    expect([await scripted.ids('quince'), await scripted.ids('apricot')]).to.eql([['old'], []]);
    await scripted.rebuild();
    expect([await scripted.ids('quince'), await scripted.ids('apricot')]).to.eql([[], ['old']]);
  });

  it('waits for a closed app without holding up the caller, and crawls once it is open', async () => {
    toy.put(items, { isClosed: true });
    expect((await scripted.rebuild()).errors).to.eql(['toy: Toy is not running. A job waits for it to be opened.']);
    expect(await crawlState()).to.equal('waiting_toy');
    toy.put(items);
    await settle(toy);
    expect((await scripted.call('index_status')).per_app[0]).to.include({ rows: 1, state: 'crawled' });
  });

  it('keeps the options of each request that waits', async () => {
    toy.put(items, { isClosed: true });
    await scripted.rebuild();
    await scripted.rebuild({ window_days: 900 });
    const waiting = jobsOf(toy)
      .list()
      .filter(({ state }) => state === 'running');
    expect(waiting.map(({ key }) => JSON.parse(key).options.windowDays)).to.eql([900, undefined]);
  });

  it('stops waiting when it is cancelled', async () => {
    toy.put(items, { isClosed: true });
    await scripted.rebuild();
    expect(await scripted.call('index_crawl_cancel')).to.include({ cancelled: true });
    expect((await scripted.call('index_status')).crawl.alive).to.equal(false);
  });

  it('keeps a catalog of the first format', async () => {
    await scripted.rebuild();
    const catalog = openWritable(join(toy.folder, 'catalog.sqlite'));
    catalog.exec('ALTER TABLE sources DROP COLUMN failures; DROP TABLE written; PRAGMA user_version = 1');
    catalog.close();
    toy.put([], { failure: 'Not now.' });
    const later = await toy.beside({ TOY_ROUTE: 'scripting' });
    expect((await later.rebuild()).errors).to.eql(['toy: Not now.']);
    expect(await later.ids('apricot')).to.eql(['a']);
  });
});
