// Times Notes' reads, warm over MCP, on the sandbox with generated notes added to its store.
//
//   node --import tsx bench/notes.js [--notes 10000]
import { parseArgs } from 'node:util';
import { corpusWord } from '@bite/sandbox/mail';
import { addNotes } from '@bite/sandbox/notes';
import { startBite } from 'bite/testing';
import { figure, Timings } from './measure.js';

const { values: options } = parseArgs({ options: { notes: { type: 'string', default: '10000' } } });
const count = Number(options.notes);

const bite = await startBite();
try {
  addNotes(bite.host.libraryDir, count);
  const mcp = await bite.mcp();
  const timings = new Timings();
  const search = (text) => mcp.call('notes_search', { text });
  const rare = (round) => search(corpusWord(100_000 + round));
  const once = { rounds: 1, warmUps: 0 };

  await mcp.call('notes_folders');
  await timings.time('The first search of a process, which reads every note', () => search('zzz'), once);
  await timings.time('Search: a common word', (round) => search(corpusWord(100 + round)));
  await timings.time('Search: a rare word', rare);
  await timings.time('Search: two words', (round) => search(`${corpusWord(3000 + round)} ${corpusWord(4000 + round)}`));
  await timings.time('Search: a phrase', (round) => search(`"${corpusWord(20 + round)} ${corpusWord(40)}"`));
  await timings.time('Search: a rare word, after a new note', (input) => rare(input + 500), {
    rounds: 10,
    warmUps: 2,
    prepare: async (round) => (await bite.call('notes_create', { title: `Note ${round}` })) && round,
  });
  await timings.time('The newest 25', () => search());
  await timings.time('Folders', () => mcp.call('notes_folders'));
  const { notes } = await mcp.call('notes_search', { account: 'Generated', limit: 200 });
  await timings.time('One note', (round) => mcp.call('notes_get', { id: notes[round % notes.length].id }));

  console.log(
    `${figure(count, 7)} notes, and an IMAP account that each search asks Notes about.\n\n${timings.toString()}`,
  );
} finally {
  await bite.close();
}
