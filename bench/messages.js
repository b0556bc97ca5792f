// Times Messages' reads, warm over MCP, and its index source, on a generated chat.db.
//
//   node --import tsx bench/messages.js [--messages 1000000] [--schema FILE.sql] [--library DIR]
//
// --schema fills one of macOS's own schemas. --library keeps the store for the next run.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { addFiller, MessageStore } from '@bite/sandbox/messages';
import { startBite } from 'bite/testing';
import { Timings } from './measure.js';

const { values: options } = parseArgs({
  options: {
    messages: { type: 'string', default: '1000000' },
    schema: { type: 'string' },
    library: { type: 'string' },
  },
});
const library = options.library ?? mkdtempSync(join(tmpdir(), 'bite-bench-'));
const isNew = !existsSync(join(library, 'Messages'));
const store = new MessageStore(library, options.schema && readFileSync(options.schema, 'utf8'));
if (isNew) store.transaction(() => addFiller(store, Number(options.messages)));

const timings = new Timings();
const time = timings.time.bind(timings);

const bite = await startBite({ library });
try {
  const mcp = await bite.mcp();
  const chats = store.chats().sort((a, b) => a.row - b.row);
  const [busiest] = chats;
  const arrive = () => store.add(busiest, { from: store.membersOf(busiest)[0], time: Date.now(), text: 'just in' });
  const history = (input) => mcp.call('messages_history', { chat_id: busiest.guid, ...input });

  await time('20 recent chats', () => mcp.call('messages_chats_recent'));
  await time('20 recent chats, after a new message', () => mcp.call('messages_chats_recent'), { prepare: arrive });
  await time('100 messages, another chat each time', (round) => history({ chat_id: chats[round % chats.length].guid }));
  await time('100 messages, after a new message', () => history(), { prepare: arrive });
  let cursor;
  await time('100 messages, paging back', async () => {
    cursor = (await history({ cursor })).next_cursor;
  });
  await time('100 messages, by a formatted number', () => history({ chat_id: '(600) 555-0100' }));
  await time('a word that the busiest chat lacks', () => history({ text: 'zebra' }), { rounds: 1, warmUps: 0 });
  await mcp.close();

  const { source } = bite.host.plugins.find(({ name }) => name === 'messages');
  const known = new Map();
  const request = { cursor: undefined, known: async () => known, options: {} };
  async function crawl() {
    for await (const batch of source.crawl(request, bite.context('messages'))) {
      for (const id of batch.remove) known.delete(id);
      for (const { id, stamp } of batch.upsert) known.set(id, stamp);
      request.cursor = batch.cursor;
    }
  }
  const deleteOldest = () =>
    store.database.exec('DELETE FROM chat_message_join WHERE rowid = (SELECT min(rowid) FROM chat_message_join)');
  await time('source: every passage', crawl, { rounds: 1, warmUps: 0 });
  await time('source: after a new message', crawl, { rounds: 10, warmUps: 1, prepare: arrive });
  await time('source: after an old one is deleted', crawl, { rounds: 1, warmUps: 0, prepare: deleteOldest });
  const ids = [...known.keys()];
  await time('source: verify 20 hits', (round) =>
    source.verify(ids.slice(round * 20, round * 20 + 20), bite.context('messages')),
  );

  const { count } = store.database.prepare('SELECT count(*) AS count FROM message').get();
  console.log(`${count} messages in ${chats.length} chats, ${known.size} passages, Node ${process.version}`);
  console.log(`\n${timings.toString()}`);
} finally {
  await bite.close();
  store.close();
  if (!options.library) rmSync(library, { recursive: true, force: true });
}
