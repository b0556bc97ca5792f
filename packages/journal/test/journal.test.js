import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openWritable } from 'bite/plugin';
import { expect } from 'chai';
import { shelfOf, useToyBite } from '../../host/test/support/start.js';

describe('activity and undo', () => {
  const bite = useToyBite();
  const latest = async () => (await bite.call('activity', { limit: 1 })).changes[0];
  const items = () => shelfOf(bite.host).items;
  function onJournal(sql) {
    const database = openWritable(join(bite.host.stateDir, 'journal.db'));
    database.exec(sql);
    database.close();
  }

  it('records when, who, with which tool and what, but no read or preview', async () => {
    await bite.call('toy_add', { name: 'cup' });
    await bite.call('toy_add', { name: 'dry', dry_run: true });
    await bite.call('toy_clear');
    const { changes } = await bite.call('activity');
    expect(changes).to.have.length(1);
    expect(changes[0]).to.include({
      client: 'bite-test-kit',
      tool: 'toy_add',
      summary: 'Add cup',
      outcome: 'done',
      undoable: true,
    });
    expect(Date.now() - Date.parse(changes[0].time)).to.be.within(0, 600_000);
  });

  it('undoes the last change after a preview that names the losses, then the one before', async () => {
    await bite.call('toy_add', { name: 'jar' });
    expect(await bite.call('undo')).to.deep.include({
      would_undo: 'Add jar',
      cannot_restore: ['its dust'],
      confirm_required: true,
    });
    expect(items()).to.deep.equal(['cup', 'jar']);
    const { undone } = await bite.call('undo', { confirm: true });
    expect(items()).to.deep.equal(['cup']);
    expect((await bite.fails('undo', { id: undone })).message).to.include('undone already');
    await bite.call('undo', { confirm: true });
    expect(items()).to.deep.equal([]);
    expect((await bite.fails('undo')).message).to.equal('There is nothing to undo.');
  });

  it('refuses where the item has changed since, also between the preview and the confirm', async () => {
    await bite.call('toy_add', { name: 'pot' });
    await bite.call('undo');
    writeFileSync(join(bite.home, 'toy.json'), JSON.stringify({ items: ['pan'], sent: [] }));
    expect((await bite.fails('undo', { confirm: true })).code).to.equal('conflict');
    expect((await bite.fails('undo')).code).to.equal('conflict');
    expect(items()).to.deep.equal(['pan']);
  });

  it('says that a send cannot come back, and does not undo something else in its place', async () => {
    await bite.call('toy_add', { name: 'lid' });
    await bite.call('toy_send', { to: 'a', text: 'gone' });
    expect((await latest()).undoable).to.equal(false);
    expect((await bite.fails('undo', { confirm: true })).message).to.include('cannot be called back');
    expect(items()).to.include('lid');
  });

  it('shows a failure as failed, and a crash as unknown', async () => {
    await bite.fails('toy_add', { name: 'refused' });
    expect(await latest()).to.include({ outcome: 'failed', error: 'conflict' });
    await bite.cli(['toy', 'add', 'crash']);
    expect(await latest()).to.include({ client: 'cli', summary: 'Add crash', outcome: 'unknown', undoable: false });
  });

  it('pages', async () => {
    const { changes: all } = await bite.call('activity');
    const first = await bite.call('activity', { limit: 3 });
    const rest = await bite.call('activity', { cursor: first.next_cursor });
    expect([...first.changes, ...rest.changes]).to.deep.equal(all);
    expect([first.truncated, rest.truncated]).to.deep.equal([true, false]);
  });

  it('keeps 30 days, and is cleared only from the CLI, after a preview', async () => {
    onJournal(`UPDATE changes SET time = time - ${30 * 86_400_000} WHERE summary != 'Add crash'`);
    expect((await bite.cli(['activity', 'clear'])).json).to.include({ would_clear: 1 });
    await bite.cli(['activity', 'clear', '--yes']);
    expect((await bite.call('activity')).changes).to.deep.equal([]);
  });

  it('changes nothing that it cannot record, as with the journal of a newer bite', async () => {
    onJournal('PRAGMA user_version = 99');
    expect((await bite.cli(['toy', 'add', 'unrecorded', '--json'])).json.error.code).to.equal('newer_format');
    expect(items()).not.to.include('unrecorded');
  });
});
