import { CALLS, compare } from '../calls.js';
import { chart } from '../chart.js';
import { warmUp } from '../library.js';
import { elapsed, figure, interleave, markdownTable, verdict } from '../measure.js';
import { preparePeer } from '../peer.js';
import { Queries } from '../queries.js';

const CHECKED_QUERIES = 3;

async function coldStarts(programs, queries) {
  for (const program of programs) program.warmUp();
  const started = [];
  const closeAll = () => Promise.all(started.splice(0).map((client) => client.close()));
  const runs = programs.map((program) => async (query) => {
    const client = await program.connect();
    started.push(client);
    await client.call('search', { query, limit: 20 });
  });
  // One server at a time: the peer syncs in the background from its start.
  const times = await interleave(runs, {
    rounds: 9,
    warmUps: 1,
    prepare: () => queries.subjectWord(),
    after: closeAll,
  });
  return times.map(({ median }) => median);
}

async function warmCalls(bite, peer, queries) {
  const clients = { bite: await bite.connect(), peer: await peer.connect() };
  try {
    await peer.settle(clients.peer);
    for (const program of [bite, peer]) program.warmUp();
    const rows = [];
    for (const call of CALLS) {
      const draw = () => call.draw(queries);
      const runs = ['bite', 'peer'].map((side) => (argument) => clients[side].call(...call[side](argument)));
      const times = await interleave(runs, { prepare: draw });
      rows.push({ ...call, unit: 'ms', values: times.map(({ median }) => median), tails: times.map(({ p95 }) => p95) });
    }
    for (const row of rows) {
      row.found = await compare(
        row,
        Array.from({ length: CHECKED_QUERIES }, () => row.draw(queries)),
        clients,
      );
    }
    return rows;
  } finally {
    await Promise.all(Object.values(clients).map((client) => client.close()));
  }
}

const ratioOf = ({ values: [ours, theirs] }) => theirs / ours;

function cells(row) {
  const { name, unit, values, tails, target, found } = row;
  const shown = values.map((value, side) => `${figure(value)} ${unit}${tails ? ` (${figure(tails[side])})` : ''}`);
  const agreement = found ? [found.both, found.onlyBite, found.onlyPeer].join(' / ') : '';
  return [name, ...shown, `${figure(ratioOf(row))}x`, `${target}x`, verdict(ratioOf(row) >= target), agreement];
}

/** bite against apple-mail-mcp, on the same Library. */
export default async function againstPeer({ mail, scratch, options }) {
  const { library, bite } = mail();
  const peer = await preparePeer({ library, scratch, venv: options.venv });
  const messages = warmUp(library);
  const queries = new Queries(messages);

  const built = await bite.build();
  if (built.rows !== messages) throw new Error(`bite indexed ${built.rows} of ${messages} messages.`);
  warmUp(library);
  const peerMs = await elapsed(() => peer.build());
  const sizes = [bite.indexSize(), peer.indexSize()];
  const rows = [
    { name: 'Index build from emlx files', target: 3, unit: 's', values: [built.ms / 1000, peerMs / 1000] },
    {
      name: 'Process start to first search result',
      target: 4,
      unit: 'ms',
      values: await coldStarts([bite, peer], queries),
    },
    ...(await warmCalls(bite, peer, queries)),
    { name: 'Index size on disk', target: 1, unit: 'MB', values: sizes },
  ];

  const head = ['', 'bite', 'Peer', 'Ratio', 'Target', 'Met', 'Found by both / only bite / only the peer'];
  return {
    about: `${figure(messages, 7)} messages; ${peer.versions}`,
    markdown: markdownTable(head, rows.map(cells)),
    chart: chart(rows.map((row) => ({ name: row.name, ratio: ratioOf(row), target: row.target }))),
    failure:
      rows.some(({ found }) => found && (found.onlyPeer > 0 || found.both === 0)) &&
      'The two did not return the same messages.',
  };
}
