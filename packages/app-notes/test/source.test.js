import { mock } from 'node:test';
import { StoreWriter } from '@bite/sandbox/notes';
import { appleEvents } from '@bite/sandbox/testing';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { fromMarkdown } from '../src/document/from-markdown.ts';
import { idOf, ROUTES } from './support.js';

for (const [route, faults] of Object.entries(ROUTES)) {
  describe(`the index source of Notes ${route}`, () => {
    const held = new Map();
    let bite;
    let source;
    let store;

    const titled = (title) => [...held.values()].find((entity) => entity.title === title);

    /** The titles of what the crawl brought. */
    async function crawl(options = {}) {
      const known = async () => new Map([...held].map(([id, { stamp }]) => [id, stamp]));
      const brought = [];
      for await (const { upsert, remove } of source.crawl({ known, options }, bite.context('notes'))) {
        for (const id of remove) held.delete(id);
        for (const entity of upsert) held.set(entity.id, entity);
        brought.push(...upsert.map(({ title }) => title));
      }
      return brought;
    }

    before(async () => {
      bite = await startBite({ faults });
      ({ source } = bite.host.plugins.find(({ name }) => name === 'notes'));
      store = new StoreWriter(bite.host.libraryDir);
    });
    after(async () => {
      store.close();
      await bite.close();
    });

    it('names its route without an Apple Event', async () => {
      expect(await source.access(bite.context('notes'))).to.include({
        route: faults ? 'scripting' : 'store',
        live: !faults,
      });
      expect(appleEvents(bite.host, 'notes')).to.equal(0);
    });

    it('yields every note, newest first, and then nothing', async () => {
      expect(await crawl({ full: true }))
        .to.have.length(13)
        .and.have.property(0, 'Groceries');
      expect(titled('Gift ideas').body).to.include('telescope');
      expect(titled('Old packing list').discarded).to.equal(true);
      expect(titled('Safe combination')).to.include({ body: '', bodyMissing: true });
      expect(await crawl()).to.deep.equal([]);
      expect(held.size).to.equal(13);
    });

    it('follows edits, moves and deletes', async () => {
      store.setBody(titled('Groceries').id, fromMarkdown('Groceries\nPersimmons'));
      store.move(titled('Roof repair').id, titled('Lisbon trip').containers[0]);
      store.purge(titled('Release steps').id);
      expect(await crawl()).to.deep.equal(['Groceries', 'Roof repair']);
      expect(titled('Groceries').body.trim()).to.equal('Persimmons');
      expect(titled('Release steps')).to.equal(undefined);
    });

    it('is told of a write that it would not find by itself', async () => {
      const batches = [];
      bite.host.hooks.ingest.tap('test', ({ batch }) => batches.push(batch));
      const { note } = await bite.call('notes_create', { title: 'Mailed', body: 'Quince', account: 'Gmail' });
      await bite.call('notes_delete', { id: note.id, confirm: true });
      expect(batches[0].upsert[0]).to.include({ id: note.id, body: 'Quince' });
      expect(batches[1].remove).to.deep.equal([note.id]);
    });

    if (!faults) {
      it('lists nothing while the store and what is hidden stay as its cursor says', async () => {
        const batchesAfter = async (cursor) => {
          const batches = [];
          const request = { cursor, known: async () => new Map(), options: {} };
          for await (const batch of source.crawl(request, bite.context('notes'))) batches.push(batch);
          return batches;
        };
        const later = Date.now() + 60_000;
        mock.method(Date, 'now', () => later);
        try {
          const [{ cursor }] = await batchesAfter();
          expect(await batchesAfter(cursor)).to.deep.equal([]);
          bite.configure('hide.accounts = ["Gmail"]');
          await bite.call('notes_folders');
          expect(await batchesAfter(cursor)).to.have.length(1);
          bite.configure('');
          await bite.call('notes_folders');
          store.setBody(titled('Groceries').id, fromMarkdown('Groceries\nQuinces'));
          expect(await batchesAfter(cursor)).to.have.length(1);
        } finally {
          mock.restoreAll();
        }
      });

      it('follows and verifies the store without an Apple Event', async () => {
        const context = bite.context('notes');
        const id = await idOf(bite, 'Tortilla recipe');
        const [events, revision] = [appleEvents(bite.host, 'notes'), await source.revision(context)];
        store.purge(id);
        expect(await source.revision(context)).to.not.equal(revision);
        const still = await source.verify([id, titled('Groceries').id], context);
        expect([...still.keys()]).to.deep.equal([titled('Groceries').id]);
        await crawl();
        expect(appleEvents(bite.host, 'notes')).to.equal(events);
      });
    }

    it('serves a search with no Apple Event, fresh after a write and without a hidden account', async () => {
      const hits = async (query) =>
        (await bite.call('search', { query, app: 'notes' })).hits.map(({ title, account }) => [title, account]);
      await bite.call('index_rebuild', { app: 'notes', wait: true });
      await bite.call('notes_create', { title: 'Stargazing', body: 'Borrow a telescope' });
      const events = appleEvents(bite.host, 'notes');
      expect(await hits('telescope')).to.have.deep.members([
        ['Gift ideas', 'Gmail'],
        ['Stargazing', 'iCloud'],
      ]);
      expect(appleEvents(bite.host, 'notes')).to.equal(events);
      bite.configure('[hide]\naccounts = ["Gmail"]');
      expect(await hits('telescope')).to.deep.equal([['Stargazing', 'iCloud']]);
    });

    it('removes what is hidden', async () => {
      bite.configure('[hide]\nfolders = ["Health"]');
      await crawl();
      expect(titled('Questions for Dr Okafor')).to.equal(undefined);
    });
  });
}
