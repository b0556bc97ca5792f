import { statSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from '@bite/host';
import { expect } from 'chai';
import { eventually, filesHolding, filesUnder, filler, jobsOf, segmentsOf, settle, startToy } from './support/start.js';

describe('freshness', () => {
  let toy;
  const kept = [{ id: 'a', body: 'apricot jam', unread: true }, ...filler(20)];
  before(async () => {
    toy = await startToy(kept);
  });
  after(() => toy.close());

  it('builds no index until someone searches', async () => {
    const status = await toy.call('index_status');
    expect(status).to.include({ total: 0, size_bytes: 0, fts_indexed: false });
    expect(status.crawl).to.deep.equal({ state: { state: 'never_run' }, alive: false });
  });

  it('starts the worker at the first search', async () => {
    await toy.ids('apricot');
    expect(
      jobsOf(toy)
        .list()
        .map(({ name }) => name),
    ).to.deep.equal(['index_crawl']);
    await settle(toy);
    expect(await toy.ids('apricot')).to.deep.equal(['a']);
    const status = await toy.call('index_status');
    expect(status).to.include({ total: 21, fts_indexed: true, pending_batches: 0 });
    expect(status.per_app).to.deep.equal([{ app: 'toy', state: 'live', rows: 21, route: 'store' }]);
  });

  it('keeps its files from other users, from Spotlight and from backups', () => {
    expect(toy.folder).to.match(/\.noindex$/);
    expect(filesHolding(toy, '8a477f597d28d172789f06886806bc55')).to.have.length(1);
    for (const path of [toy.folder, ...filesUnder(toy.folder)]) expect(statSync(path).mode & 0o077, path).to.equal(0);
  });

  it('has a mark, a move, an edit and a deletion in the very next search', async () => {
    toy.put([{ id: 'a', body: 'apricot jam', unread: false, containers: ['f-clinic'] }, ...filler(20)]);
    expect(await toy.ids('apricot', { unread: false, container: 'Clinic' })).to.deep.equal(['a']);
    toy.put([{ id: 'a', body: 'quince jam' }, ...filler(20)]);
    expect(await toy.ids('apricot OR quince')).to.deep.equal(['a']);
    expect(await toy.ids('apricot')).to.deep.equal([]);
    toy.put(filler(20));
    expect(await toy.ids('jam')).to.deep.equal([]);
  });

  it('clears deleted text from the disk when it compacts', async () => {
    const before = segmentsOf(toy);
    await toy.rebuild({ full: true });
    expect([...filesHolding(toy, 'apricot'), ...filesHolding(toy, 'quince')]).to.deep.equal([]);
    expect(segmentsOf(toy)).to.have.length(1).and.not.include.members(before);
  });

  it('fills the page in place of hits that the app no longer has', async () => {
    toy.put(filler(20).map((item, at) => ({ ...item, vanished: at >= 17 })));
    expect(await toy.ids('plain', { sort: 'newest', limit: 2 })).to.deep.equal(['filler-16', 'filler-15']);
  });

  it('counts a malformed item and stores the rest of its batch', async () => {
    toy.put([
      { id: 'bad', body: 7 },
      { id: 'good', body: 'medlar' },
    ]);
    const { hits, coverage } = await toy.call('search', { query: 'medlar' });
    expect(hits.map(({ id }) => id)).to.deep.equal(['good']);
    expect(coverage[0].missing).to.equal('1 item is damaged.');
  });

  it('leaves a large backlog to the worker, which seals it', async () => {
    toy.put(filler(1300, 'bulk'), { batchSize: 300 });
    await toy.ids('bulk');
    await settle(toy);
    expect(await toy.ids('"bulk number 0"')).to.deep.equal(['bulk-0']);
    expect(await toy.call('index_status')).to.include({ total: 1300, pending_items: 0 });
  });

  it('makes the recent items searchable while a long crawl goes on', async () => {
    const now = Date.now();
    const recent = filler(2100, 'recent').map((item) => ({ ...item, date: now - item.date }));
    toy.put([...recent, ...filler(5000, 'old')], { batchSize: 700, stallAfter: 4 });
    await toy.call('index_rebuild');
    await eventually(async () => (await toy.ids('"recent number 2099"')).length > 0);
    expect((await toy.call('index_status')).crawl.alive).to.equal(true);
    await toy.call('index_crawl_cancel');
    toy.put(filler(1300, 'bulk'));
    await toy.rebuild();
  });

  it('takes no word for a slip while stored items are still to be searched', async () => {
    const client = await toy.beside();
    const sealing = tryLock(join(toy.host.stateDir, 'index-locks', 'segments'), 5000);
    toy.put([...filler(1300, 'bulk'), ...filler(900, 'fresh')]);
    await client.call('index_rebuild');
    await eventually(async () => (await client.call('index_status')).total === 2200);
    expect(await client.ids('numbre')).to.deep.equal([]);
    sealing.release();
    await settle(toy);
    expect(await client.ids('numbre')).to.have.length(200);
    toy.put(filler(1300, 'bulk'));
    await toy.rebuild();
  });

  it('follows changes in a server that nobody is searching', async () => {
    const client = await toy.mcp();
    await client.call('search', { query: 'bulk' });
    toy.put([...filler(1300, 'bulk'), { id: 'late', body: 'persimmon' }]);
    await eventually(() => filesHolding(toy, 'persimmon').length > 0);
    await client.close();
  });
});

describe('processes with different access', () => {
  let toy;
  let scripted;
  const items = [
    { id: 'both', body: 'walnut' },
    { id: 'private', body: 'walnut', storeOnly: true },
  ];
  before(async () => {
    toy = await startToy(items);
    scripted = await toy.beside({ TOY_ROUTE: 'scripting' });
    await Promise.all([toy.rebuild(), scripted.rebuild()]);
  });
  after(() => toy.close());

  it('serves each only what its own route indexed', async () => {
    expect(await scripted.ids('walnut')).to.deep.equal(['both']);
    expect(await toy.ids('walnut')).to.have.members(['both', 'private']);
  });

  it('serves nothing to one that may not read the app, and says how to get it', async () => {
    const denied = await toy.beside({ TOY_ROUTE: 'none' });
    expect(await denied.fails('search', { container: 'Inbox' })).to.include({ code: 'permission_denied' });
    const { hits, coverage } = await denied.call('search', { query: 'walnut' });
    expect(hits).to.deep.equal([]);
    expect(coverage).to.deep.equal([{ app: 'toy', state: 'unavailable', missing: 'Toy is closed.', fix: 'Open it.' }]);
  });

  it('does not take a lost permission for a deletion', async () => {
    toy.put(items, { failure: 'No longer allowed.' });
    const { per_app } = await toy.call('index_status');
    expect(per_app[0]).to.include({ rows: 2, state: 'stale', missing: 'Indexing stopped: No longer allowed.' });
    expect((await toy.rebuild()).errors).to.deep.equal(['toy: No longer allowed.']);
    expect((await toy.call('index_status')).last_errors[0]).to.include('No longer allowed.');
  });

  it('says that a scripted app is as fresh as its last crawl, but has what bite wrote', async () => {
    toy.put([...items, { id: 'new', body: 'walnut' }]);
    await scripted.call('toy_add', { id: 'written', body: 'walnut' });
    const { hits, coverage } = await scripted.call('search', { query: 'walnut' });
    expect(hits.map(({ id }) => id)).to.have.members(['both', 'written']);
    expect(coverage[0]).to.include({ state: 'crawled' }).and.have.property('as_of');
  });

  it('crawls a scripted app again once its index is older than auto_refresh_hours', async () => {
    scripted.configure('auto_refresh_hours = 0.000001');
    await eventually(async () => (await scripted.ids('walnut')).includes('new'));
  });
});
