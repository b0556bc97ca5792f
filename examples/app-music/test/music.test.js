import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { after, test } from 'node:test';
import { startBite } from 'bite/testing';

const bite = await startBite({ pluginPaths: { music: dirname(import.meta.dirname) } });
const titles = ({ tracks }) => tracks.map(({ title }) => title);
after(() => bite.close());

void test('finds tracks whatever the case and the accents, a page at a time', async () => {
  assert.deepEqual(titles((await bite.cli(['music', 'search', 'zoe CAFE'])).json), ['Café at Dawn']);
  const first = await bite.call('music_search', { text: 'tide', limit: 1 });
  const second = await bite.call('music_search', { text: 'tide', limit: 1, cursor: first.next_cursor });
  assert.deepEqual([titles(first), titles(second), second.truncated], [['Harbour Lights'], ['Low Tide'], false]);
});

void test('tells an empty playlist from one that does not exist', async () => {
  assert.deepEqual(titles(await bite.call('music_search', { playlist: 'someday' })), []);
  assert.match((await bite.fails('music_search', { playlist: 'Walking' })).message, /"Running", "Someday"/);
});

void test('plays a playlist, skips and pauses over MCP', async () => {
  const client = await bite.mcp();
  assert.equal((await client.call('music_now_playing')).state, 'stopped');
  assert.equal((await client.call('music_playback', { playlist: 'Running' })).track.title, 'Last Kilometre');
  await client.call('music_playback', { action: 'next', dry_run: true });
  assert.equal((await client.call('music_playback', { action: 'next' })).track.title, 'Café at Dawn');
  const { state, volume } = await client.call('music_playback', { action: 'pause', volume: 20 });
  assert.deepEqual({ state, volume }, { state: 'paused', volume: 20 });
});

void test('refuses a request that says two things, or nothing', async () => {
  assert.equal((await bite.fails('music_playback', { action: 'pause', playlist: 'Running' })).code, 'invalid_params');
  assert.equal((await bite.fails('music_playback')).code, 'invalid_params');
});

void test('is found by the search across apps, and the hit can be played', async () => {
  await bite.cli(['index', 'rebuild', '--wait']);
  const [hit] = (await bite.call('search', { query: 'harbour', app: 'music' })).hits;
  assert.equal((await bite.call('music_playback', { track_id: hit.id })).track.title, 'Harbour Lights');
});
