import assert from 'node:assert/strict';
import { basename, dirname } from 'node:path';
import { after, test } from 'node:test';
import { startBite } from 'bite/testing';

const bite = await startBite({ pluginPaths: { finder: dirname(import.meta.dirname) } });
const names = ({ items }) => items.map(({ path }) => basename(path));
after(() => bite.close());

void test('lists only what Finder would show of the home folder', async () => {
  assert.deepEqual(names((await bite.cli(['finder', 'list'])).json), ['Documents', 'Downloads']);
  for (const path of ['~/.ssh', '~/Documents/../Library', '/Users', '~/Nowhere']) {
    assert.equal((await bite.fails('finder_list', { path })).code, 'not_found');
  }
});

void test('selects what it reveals', async () => {
  await bite.call('finder_reveal', { path: '~/Downloads/Old installer.dmg' });
  assert.deepEqual(names(await bite.call('finder_selection')), ['Old installer.dmg']);
});

void test('adds a tag once, keeps the others, and undoes that', async () => {
  const path = '~/Documents/Lease.pdf';
  await bite.call('finder_tag', { path, add: ['Home'] });
  assert.deepEqual((await bite.call('finder_tag', { path, add: ['home', 'Red'] })).item.tags, ['Home', 'Red']);
  await bite.call('undo', { confirm: true });
  assert.deepEqual((await bite.call('finder_list', { path: '~/Documents' })).items[0].tags, ['Home']);
});

void test('moves a folder to the Trash only once that is confirmed, and puts it back', async () => {
  const client = await bite.mcp();
  const path = '~/Documents/Taxes';
  const documents = async () => names(await client.call('finder_list', { path: '~/Documents' }));
  assert.equal((await client.call('finder_trash', { path })).confirm_required, true);
  assert.deepEqual(await documents(), ['Lease.pdf', 'Taxes']);
  await client.call('finder_trash', { path, confirm: true });
  assert.deepEqual(await documents(), ['Lease.pdf']);
  await client.call('undo', { confirm: true });
  assert.deepEqual(names(await client.call('finder_list', { path })), ['Receipts.csv']);
});

void test('never moves the home folder or one at its top', async () => {
  for (const path of ['~', '~/Documents/']) {
    assert.equal((await bite.fails('finder_trash', { path, confirm: true })).code, 'invalid_params');
  }
});
