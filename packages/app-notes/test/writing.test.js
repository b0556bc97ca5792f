import { StoreWriter } from '@bite/sandbox/notes';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { fromMarkdown } from '../src/document/from-markdown.ts';
import { idOf, markdownOf, ROUTES, titles } from './support.js';

for (const [route, faults] of Object.entries(ROUTES)) {
  describe(`writing notes ${route}`, () => {
    let bite;
    let store;
    const create = async (input) => (await bite.call('notes_create', input)).note;
    const update = (input) => bite.call('notes_update', input);
    /** Without the store no edit can be proven harmless. */
    const edit = (input) => update({ ...input, ...(faults && { confirm: true }) });

    before(async () => {
      bite = await startBite({ faults });
      store = new StoreWriter(bite.host.libraryDir);
    });
    after(async () => {
      store.close();
      await bite.close();
    });

    it('creates in the account that Notes calls its default, which is not the first', async () => {
      expect(await create({})).to.include({ title: 'New Note', account: 'iCloud', folder: 'Notes' });
      expect(await create({ account: 'gmail' })).to.include({ account: 'Gmail', folder: 'Notes' });
    });

    it('turns Markdown into a note that reads back the same', async () => {
      const body =
        '## Steps\n\n1. **One**\n   - `two` <b> & "three"\n\n### Small\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n```\n  x  y\n```';
      const { id } = await create({ title: 'A <plan> & "more"', body });
      expect(await markdownOf(bite, id)).to.equal(`# A \\<plan> & "more"\n\n${body.replace('<b>', '\\<b>')}`);
    });

    it('never shows the title twice', async () => {
      for (const input of [
        { title: 'Once', body: '# Once\ntext' },
        { title: 'Once', body: 'Once\ntext' },
        { body: '# Once\ntext' },
        { title: 'Once', body: '<h1>Once</h1><p>text</p>', html: true },
      ]) {
        expect(await markdownOf(bite, (await create(input)).id)).to.equal('# Once\n\ntext');
      }
    });

    it('writes back a note that opens with a long line or a list without adding its title', async () => {
      const { folders } = await bite.call('notes_folders', { account: 'iCloud' });
      for (const first of [`We agreed ${'on this and '.repeat(12)}more.`, '- milk']) {
        const id = store.addNote(folders[0].id, fromMarkdown(`${first}\n\nold`));
        await edit({ id, body: `${first}\n\nnew` });
        expect(await markdownOf(bite, id)).to.equal(`${first}\n\nnew`);
      }
    });

    it('says what a script cannot make', async () => {
      const { note, warnings } = await bite.call('notes_create', { title: 'Tasks', body: '- [x] a\n- [ ] b' });
      expect(warnings.join()).to.include('checklists');
      expect(await markdownOf(bite, note.id)).to.include('- ☑ a\n- ☐ b');
    });

    it("takes an account at the start of a new folder's path for that account", async () => {
      const made = await create({ folder: 'On My Mac/Plans', create_folder: true });
      expect(made).to.include({ folder: 'Plans', account: 'On My Mac' }).and.not.have.property('folder_path');
      const move = { id: made.id, folder: 'iCloud/Plans', create_folder: true };
      expect((await bite.fails('notes_update', move)).message).to.include('must be in On My Mac');
    });

    it('makes a missing folder only when told to', async () => {
      const input = { title: 'Idea', folder: 'Work/2030/Q1' };
      expect((await bite.fails('notes_create', input)).fix).to.include('create_folder');
      const made = await create({ ...input, create_folder: true });
      expect(made).to.include({ folder: 'Q1', folder_path: 'Work/2030/Q1', account: 'iCloud' });
      await create({ ...input, create_folder: true });
      expect(titles(await bite.call('notes_search', { folder: 'Q1' }))).to.deep.equal(['Idea', 'Idea']);
    });

    it('refuses a folder that several accounts have, and Recently Deleted', async () => {
      expect((await bite.fails('notes_create', { folder: 'Notes' })).code).to.equal('ambiguous');
      expect((await bite.fails('notes_create', { folder: 'Recently Deleted', account: 'iCloud' })).code).to.equal(
        'invalid_params',
      );
    });

    it('changes nothing in a dry run, and repeats nothing with a key', async () => {
      const dry = await bite.call('notes_create', {
        title: 'Kumquat',
        folder: 'Fruit',
        create_folder: true,
        dry_run: true,
      });
      expect(dry.would_create).to.include({ title: 'Kumquat', new_folder: true });
      expect((await bite.fails('notes_search', { folder: 'Fruit' })).code).to.equal('not_found');
      for (let round = 0; round < 2; round++) await create({ title: 'Kumquat', idempotency_key: 'k' });
      expect(titles(await bite.call('notes_search', { text: 'kumquat' }))).to.deep.equal(['Kumquat']);
    });

    it('appends, renames and replaces', async () => {
      const { id } = await create({ title: 'List', body: '- a' });
      await edit({ id, body: '- b', append: true });
      await edit({ id, body: 'Later', append: true, title: 'Renamed' });
      expect(await markdownOf(bite, id)).to.equal('# Renamed\n\n- a\n- b\n\nLater');
      await edit({ id, body: '# Renamed\nquince' });
      expect(await markdownOf(bite, id)).to.equal('# Renamed\n\nquince');
      expect(titles(await bite.call('notes_search', { text: 'quince' }))).to.deep.equal(['Renamed']);
    });

    it('changes nothing where an edit would lose photos, until that is confirmed', async () => {
      const id = await idOf(bite, 'Lisbon trip');
      const before = await bite.call('notes_get', { id });
      for (const input of [{ body: 'More', append: true }, { title: 'Porto' }, { body: 'Other' }]) {
        const preview = await update({ id, ...input });
        expect(preview.confirm_required).to.equal(true);
        expect(preview.would_lose.join())
          .to.include('tram.png')
          .and.include('checklist')
          .and.include('tags')
          .and.include('link targets');
      }
      expect(await bite.call('notes_get', { id })).to.deep.equal(before);

      await update({ id, folder: 'Archive' });
      const { note: moved } = await bite.call('notes_get', { id });
      expect(moved).to.deep.equal({ ...before.note, folder: 'Archive' });

      await update({ id, body: 'Added', append: true, confirm: true });
      const { note } = await bite.call('notes_get', { id });
      expect(note.markdown)
        .to.include('Book flights')
        .and.match(/Added$/);
      expect(note).to.not.have.any.keys('attachments', 'tags');
    });

    it('asks before an edit that it cannot prove harmless', async () => {
      for (const title of faults ? ['Gift ideas', 'Groceries'] : ['Gift ideas']) {
        const preview = await update({ id: await idOf(bite, title), body: 'x', append: true });
        expect(preview.would_lose.join()).to.include('scripting does not show');
      }
    });

    it('leaves alone a note that changed after the preview', async () => {
      const id = await idOf(bite, 'Aurora review notes');
      await update({ id, body: 'Mine', append: true });
      store.setBody(id, fromMarkdown('# Aurora review notes\nTheirs'));
      expect((await bite.fails('notes_update', { id, body: 'Mine', append: true, confirm: true })).code).to.equal(
        'conflict',
      );
      expect(await markdownOf(bite, id)).to.equal('# Aurora review notes\n\nTheirs');
    });

    it('loses neither of two appends at once without saying so', async () => {
      const { id } = await create({ title: 'Race' });
      const outcomes = await Promise.allSettled(['left', 'right'].map((body) => edit({ id, body, append: true })));
      const markdown = await markdownOf(bite, id);
      expect(outcomes.map(({ status }) => status === 'fulfilled')).to.deep.equal(
        ['left', 'right'].map((word) => markdown.includes(word)),
      );
    });

    it('keeps a first line that is more than the title when renaming', async () => {
      const { id } = await create({});
      store.setBody(id, fromMarkdown('- milk\n- eggs'));
      await edit({ id, title: 'Shopping' });
      expect(await markdownOf(bite, id)).to.equal('# Shopping\n\n- milk\n- eggs');
    });

    it('moves a locked note but does not edit it', async () => {
      const id = await idOf(bite, 'Safe combination');
      expect((await bite.fails('notes_update', { id, body: 'x', confirm: true })).code).to.equal('locked');
      expect((await update({ id, folder: 'Archive' })).note).to.include({ folder: 'Archive', locked: true });
      expect((await update({ id, folder: 'Archive' })).note).to.include({ folder: 'Archive' });
    });

    it('moves a note only within its account, and refuses an update of nothing', async () => {
      const id = await idOf(bite, 'Tortilla recipe');
      expect((await bite.fails('notes_update', { id, folder: 'Travel' })).fix).to.include('On My Mac');
      expect((await bite.fails('notes_update', { id })).code).to.equal('invalid_params');
      expect((await bite.fails('notes_update', { id, title: 'x', append: true })).code).to.equal('invalid_params');
    });

    it('says when a delete is permanent', async () => {
      const id = await idOf(bite, 'Roof repair');
      expect(await bite.call('notes_delete', { id })).to.include({ permanent: false, confirm_required: true });
      expect(await bite.call('notes_delete', { id, confirm: true })).to.include({ deleted: true, permanent: false });
      expect((await bite.fails('notes_update', { id, body: 'x' })).message).to.include('Recently Deleted');
      expect(await bite.call('notes_delete', { id })).to.include({ permanent: true });
      expect(await bite.call('notes_delete', { id, confirm: true })).to.include({ permanent: true });
      expect((await bite.fails('notes_get', { id })).code).to.equal('not_found');
      expect((await bite.fails('undo')).code).to.equal('not_undoable');
      expect(await bite.call('notes_delete', { id: await idOf(bite, 'Books to read') })).to.include({
        permanent: true,
      });
    });

    it('knows Recently Deleted in another language', async () => {
      const account = store.addAccount('Auf meinem Mac');
      const id = store.addNote(store.addFolder('Zuletzt gelöscht', account, undefined, 1), fromMarkdown('Müll'));
      expect(titles(await bite.call('notes_search', { text: 'müll' }))).to.deep.equal([]);
      expect(await bite.call('notes_delete', { id })).to.include({ permanent: true });
    });
  });
}

describe('writing a note when the helper dies', () => {
  it('does not repeat the create, and names the tool to check with', async () => {
    const bite = await startBite({ faults: 'die-after-first-write' });
    try {
      expect((await bite.fails('notes_create', { title: 'Only one' })).fix).to.include('notes_search');
      expect(titles(await bite.call('notes_search', { text: '"only one"' }))).to.deep.equal(['Only one']);
    } finally {
      await bite.close();
    }
  });
});
