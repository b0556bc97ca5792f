import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { idOf, ROUTES, titles } from './support.js';

for (const [route, faults] of Object.entries(ROUTES)) {
  describe(`hidden notes ${route}`, () => {
    const HIDDEN = /Work|Meetings|Aurora|Gmail|telescope|Gift/;
    let bite;
    let ids;

    before(async () => {
      bite = await startBite({ faults });
      ids = [await idOf(bite, 'Aurora review notes'), await idOf(bite, 'Gift ideas')];
      bite.configure('[hide]\nfolders = ["work"]\naccounts = ["Gmail"]');
    });
    after(() => bite.close());

    it('are in no listing or error, and neither are the folders inside a hidden one', async () => {
      const answers = [
        await bite.call('notes_folders', { include_deleted: true }),
        await bite.call('notes_search', { include_deleted: true }),
        await bite.fails('notes_search', { folder: 'x' }),
        await bite.fails('notes_create', { account: 'x' }),
        await bite.fails('notes_create', { folder: 'x' }),
      ];
      expect(JSON.stringify(answers)).to.include('Groceries').and.not.match(HIDDEN);
      expect(titles(await bite.call('notes_search', { text: 'aurora' }))).to.deep.equal([]);
    });

    it('leave no name in what is kept of the accounts', async () => {
      await bite.call('notes_folders');
      const kept = readFileSync(join(bite.host.stateDir, 'notes', 'scripting.sqlite'), 'utf8');
      expect(kept).to.include('IMAPAccount').and.not.match(HIDDEN);
    });

    it('look by id like notes that never were', async () => {
      for (const [tool, input] of [
        ['notes_get'],
        ['notes_update', { folder: 'Archive' }],
        ['notes_delete', { confirm: true }],
      ]) {
        for (const id of ids) {
          const missing = await bite.fails(tool, { ...input, id: `${id}00` });
          const hidden = await bite.fails(tool, { ...input, id });
          expect(JSON.stringify(hidden)).to.equal(JSON.stringify(missing).replace(`${id}00`, id));
        }
      }
    });

    it('cannot be joined by creating their folder', async () => {
      const error = await bite.fails('notes_create', { folder: 'Work/New', create_folder: true });
      expect(error.code).to.equal('invalid_params');
    });

    it('take the default folder with them', async () => {
      bite.configure('[hide]\nfolders = ["iCloud/Notes"]');
      expect((await bite.fails('notes_create')).fix).to.include('Name an account');
    });

    it('stop the app when a name matches nothing', async () => {
      bite.configure('[hide]\nfolders = ["Wrok"]');
      expect((await bite.fails('notes_get', { id: ids[0] })).code).to.equal('config_error');
    });
  });
}
