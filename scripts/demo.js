// `npm start`: indexes a fresh sandbox, then asks `bite mcp` what an agent would.
import { startBite } from 'bite/testing';

const SEARCHES = [
  { query: 'roof' },
  { query: 'invoice', app: 'mail', sort: 'newest' },
  { query: 'kosten' },
  { query: 'flight OR hotel' },
];
const clip = (text = '', length) => text.replaceAll(/\s+/g, ' ').slice(0, length);

const bite = await startBite();
try {
  const client = await bite.mcp();
  const { tools } = await client.listTools();
  console.log(`bite mcp offers ${tools.length} tools. Indexing a made-up Mac...`);
  await client.call('index_rebuild', { wait: true });
  const { per_app: apps } = await client.call('index_status');
  console.log(apps.map(({ app, rows }) => `${rows} from ${app}`).join(', '));

  for (const search of SEARCHES) {
    const started = performance.now();
    const { hits } = await client.call('search', { ...search, limit: 4 });
    console.log(`\nsearch ${JSON.stringify(search)} (${(performance.now() - started).toFixed(1)} ms)`);
    for (const { app, title, snippet } of hits)
      console.log(`  ${app.padEnd(10)}${clip(title, 70)}\n${' '.repeat(12)}${clip(snippet, 90)}`);
  }
  console.log('\nTry your own: node bin/bite.js search --sandbox WORD');
} finally {
  await bite.close();
}
