import { StoreWriter } from '@bite/sandbox/notes';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import fc from 'fast-check';
import { fromMarkdown } from '../src/document/from-markdown.ts';
import { idOf, markdownOf, ROUTES } from './support.js';

const words = fc.constantFrom(
  'plain',
  'Ünï 日本 😀',
  '**bold** a<b',
  '- one\n  - two',
  '1. a\n2. b',
  '## Part',
  '```\na  b\n```',
);
const body = fc.array(words, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('\n\n'));
const title = fc.constantFrom('Alpha', 'Béta & "Co"', '# *');
const folder = fc.constantFrom('Archive', 'Travel', 'Work/Meetings');

const step = fc.oneof(
  fc.record({ title, body, folder }).map((input) => ['notes_create', input]),
  fc
    .record({ body, append: fc.boolean(), title, folder }, { requiredKeys: ['body'] })
    .map((input) => ['notes_update', input]),
  fc.oneof(fc.record({ title }), fc.record({ folder })).map((input) => ['notes_update', input]),
);

for (const [route, faults] of Object.entries(ROUTES)) {
  describe(`undoing changes to notes ${route}`, () => {
    let bite;
    const undo = () => bite.call('undo', { confirm: true });
    before(async () => {
      bite = await startBite({ faults });
    });
    after(() => bite.close());

    async function state(id) {
      const { title: name, folder: place, body: html } = (await bite.call('notes_get', { id })).note;
      return { name, place, html, folders: (await bite.call('notes_folders')).folders };
    }

    it('restores the state after any run of creates, updates, moves and deletes', async () => {
      await fc.assert(
        fc.asyncProperty(body, fc.array(step, { maxLength: 3 }), fc.boolean(), async (start, steps, deletes) => {
          const { id } = (await bite.call('notes_create', { title: 'Start', body: start })).note;
          const states = [];
          for (const [tool, input] of deletes ? [...steps, ['notes_delete', {}]] : steps) {
            states.push(await state(id));
            await bite.call(tool, tool === 'notes_create' ? input : { ...input, id, confirm: true });
          }
          for (const before of states.toReversed()) {
            await undo();
            expect(await state(id)).to.deep.equal(before);
          }
        }),
        { seed: 11, numRuns: 6 },
      );
    });

    it('undoes changes in an account outside the store', async () => {
      const id = await idOf(bite, 'Gift ideas');
      const before = await markdownOf(bite, id);
      await bite.call('notes_update', { id, body: 'Socks', confirm: true });
      await undo();
      expect(await markdownOf(bite, id)).to.equal(before);
      const { note } = await bite.call('notes_create', { account: 'Gmail' });
      await undo();
      expect((await bite.fails('notes_get', { id: note.id })).code).to.equal('not_found');
    });

    it('names what cannot come back', async () => {
      const id = await idOf(bite, 'Lisbon trip');
      await bite.call('notes_update', { id, body: 'Gone', folder: 'Past', create_folder: true, confirm: true });
      expect((await bite.call('undo')).cannot_restore.join())
        .to.include('tram.png')
        .and.include('folder Past');
      await undo();
      expect(await markdownOf(bite, id)).to.include('Renew passport');
    });

    it('refuses where the note has changed since, if only in style', async () => {
      const store = new StoreWriter(bite.host.libraryDir);
      for (const [tool, theirs] of [
        ['notes_create', '# Mine\n- typed'],
        ['notes_update', '# Mine\n- **text**'],
        ...(faults ? [] : [['notes_update', '# Mine\n- [x] text']]),
      ]) {
        const { id } = (await bite.call('notes_create', { title: 'Mine' })).note;
        if (tool === 'notes_update') await bite.call(tool, { id, body: '- text', confirm: true });
        store.setBody(id, fromMarkdown(theirs));
        expect((await bite.fails('undo', { confirm: true })).code).to.equal('conflict');
      }
      store.close();
    });
  });
}
