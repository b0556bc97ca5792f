import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { eventually, filesHolding, filler, segmentsOf, settle, startToy } from './support/start.js';

const ITEMS = [
  { id: 'open', body: 'note about lunch' },
  { id: 'labelled', containers: ['f-inbox', 'f-clinic'], title: 'Zymurgy', body: 'note about xylitol' },
  { id: 'nested', containers: ['f-results'], body: 'note about xylitol' },
  { id: 'work', account: 'a-work', containers: ['f-desk'], body: 'note about quokkas' },
];

describe('forgetting', () => {
  let toy;
  before(async () => {
    toy = await startToy(ITEMS);
    await toy.rebuild();
  });
  after(() => toy.close());

  it('needs a scope that names one thing', async () => {
    expect((await toy.fails('index_forget')).code).to.equal('invalid_params');
    expect((await toy.fails('index_forget', { container: 'Inbox' })).code).to.equal('ambiguous');
  });

  it('previews with a count, and changes nothing', async () => {
    const preview = await toy.call('index_forget', { container: 'clinic' });
    expect(preview).to.include({ would_delete: 2, scope: 'toy folder "Clinic" in Home', confirm_required: true });
    expect(await toy.ids('xylitol')).to.have.length(2);
  });

  it('erases from every file the items of a container, of those within it, and those it only labels', async () => {
    const before = segmentsOf(toy);
    expect(filesHolding(toy, 'xylitol')).not.to.deep.equal([]);
    const result = await toy.call('index_forget', { container: 'clinic', confirm: true });
    expect(result).to.include({ deleted: 2 }).and.not.have.property('reclaim_warning');
    expect([...filesHolding(toy, 'xylitol'), ...filesHolding(toy, 'zymurgy')]).to.deep.equal([]);
    expect(segmentsOf(toy)).not.to.include.members(before);
    expect(await toy.ids('note')).to.have.members(['open', 'work']);
  });

  it('keeps them out through new items, a full rebuild and the loss of the index', async () => {
    toy.put([...ITEMS, { id: 'later', containers: ['f-results'], body: 'note about xylitol' }]);
    expect(await toy.ids('xylitol')).to.deep.equal([]);
    rmSync(toy.folder, { recursive: true });
    await toy.rebuild({ full: true });
    expect(await toy.ids('note')).to.have.members(['open', 'work']);
    expect(filesHolding(toy, 'xylitol')).to.deep.equal([]);
    expect((await toy.call('index_status')).purge_scopes).to.deep.equal([{ app: 'toy', container: 'Clinic' }]);
  });

  it('finds an item that was moved out of a forgotten container', async () => {
    toy.put([...ITEMS, { id: 'later', body: 'note moved' }]);
    expect(await toy.ids('moved')).to.deep.equal(['later']);
  });

  it('forgets an account, and a whole app', async () => {
    expect(await toy.call('index_forget', { account: 'Work', confirm: true })).to.include({ deleted: 1 });
    expect(await toy.call('index_forget', { app: 'toy', confirm: true })).to.include({ deleted: 2 });
    const { hits, coverage } = await toy.call('search', { query: 'note' });
    expect([hits, coverage[0].state]).to.deep.equal([[], 'forgotten']);
    expect(filesHolding(toy, 'lunch')).to.deep.equal([]);
  });

  it('wipes the forget records too, as its preview says', async () => {
    expect((await toy.call('index_wipe')).note).to.include('forget records');
    expect(await toy.call('index_wipe', { confirm: true })).to.include({ wiped: true });
    expect(existsSync(toy.folder)).to.equal(false);
    await toy.rebuild();
    expect(await toy.ids('xylitol')).to.have.length(2);
  });

  it('leaves bodies out from no_body on, until told otherwise', async () => {
    await toy.rebuild({ no_body: true });
    expect(filesHolding(toy, 'xylitol')).to.deep.equal([]);
    toy.put([...ITEMS, { id: 'later', title: 'Later', body: 'xylitol' }]);
    expect(await toy.ids('xylitol OR later')).to.deep.equal(['later']);
    await toy.rebuild({ no_body: false });
    expect(await toy.ids('xylitol')).to.have.length(3);
  });

  it('indexes nothing while an earlier bite’s purge scopes are there', async () => {
    const path = join(toy.home, 'purge-scopes.json');
    writeFileSync(path, '[]');
    for (const tool of ['search', 'index_rebuild']) expect((await toy.fails(tool)).message).to.include(path);
    expect((await toy.call('index_status')).hint).to.include('index_forget');
    await toy.call('toy_add', { id: 'blocked', body: 'wombat' });
    expect(filesHolding(toy, 'wombat')).to.deep.equal([]);
    rmSync(path);
  });
});

describe('hiding', () => {
  let toy;
  before(async () => {
    toy = await startToy(ITEMS);
    await toy.rebuild();
  });
  after(() => toy.close());

  it('takes what is hidden out of the index, also for a process that is already running', async () => {
    const running = await toy.beside();
    expect(await running.ids('note')).to.have.length(4);
    toy.configure('[hide]\nfolders = ["Clinic"]');
    expect((await toy.call('index_status')).total).to.equal(2);
    expect(await running.ids('note')).to.have.members(['open', 'work']);
    expect((await running.fails('search', { container: 'Results' })).message).not.to.include('Clinic');
    await settle(toy);
    for (const trace of ['xylitol', 'f-clinic', 'labelled']) expect(filesHolding(toy, trace)).to.deep.equal([]);
  });

  it('serves nothing of an app while a hidden name matches nothing', async () => {
    toy.configure('[hide]\nfolders = ["Clinnic"]');
    const { hits, coverage } = await toy.call('search', { query: 'note' });
    expect([hits, coverage[0].state]).to.deep.equal([[], 'unavailable']);
  });

  it('brings it back once it is no longer hidden', async () => {
    toy.configure('');
    expect(await toy.ids('note')).to.have.length(4);
  });

  it('takes a disabled app out of the index', async () => {
    toy.configure('disabled_apps = ["toy"]');
    await toy.call('index_status');
    await settle(toy);
    expect(filesHolding(toy, 'lunch')).to.deep.equal([]);
  });
});

describe('a running crawl', () => {
  let toy;
  before(async () => {
    toy = await startToy(filler(1000), { batchSize: 1, pauseMs: 50 });
  });
  after(() => toy.close());

  it('is started once, and serves the newest items first', async () => {
    const { started, pid } = await toy.call('index_rebuild');
    expect(started).to.equal(true);
    expect(await toy.call('index_rebuild')).to.include({ already_running: true, pid });
    await eventually(async () => (await toy.call('index_status')).total > 0);
    const { hits, coverage } = await toy.call('search', { query: 'plain', sort: 'newest' });
    expect([hits[0].id, coverage[0].state]).to.deep.equal(['filler-999', 'indexing']);
    expect(coverage[0].missing).to.match(/^\d+ items are not searchable yet/);
  });

  it('stays cancelled through later searches, until a rebuild', async () => {
    expect(await toy.call('index_crawl_cancel')).to.include({ cancelled: true });
    expect((await toy.call('search', { query: 'plain' })).coverage[0].missing).to.include('cancelled');
    expect(await toy.call('index_crawl_cancel')).to.include({ cancelled: false });
    toy.put(filler(1000));
    expect(await toy.rebuild()).to.include({ state: 'done' });
    expect((await toy.call('index_status')).total).to.equal(1000);
  });
});
