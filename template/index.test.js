import assert from 'node:assert/strict';
import test from 'node:test';
import { startBite } from 'bite/testing';

await test('an item is added, and listed by the CLI and over MCP', async (t) => {
  // A data folder and a sandbox of its own: nothing of yours is touched.
  const bite = await startBite({ pluginPaths: { sample: import.meta.dirname } });
  t.after(() => bite.close());

  await bite.call('sample_add', { title: 'Only a try', dry_run: true });
  const { item } = await bite.call('sample_add', { title: 'First item' });
  assert.deepEqual((await bite.cli(['sample', 'list'])).json.items, [item]);
  assert.deepEqual((await (await bite.mcp()).call('sample_list')).items, [item]);
});
