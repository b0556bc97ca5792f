import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { eventually, jobsOf, settle, startToy } from './support/start.js';
import { allIds, kill, World } from './support/world.js';

const SEED = Number(process.env.MODEL_SEED ?? 1);
const STEPS = Number(process.env.MODEL_STEPS ?? 12);
const KILLS = Number(process.env.SOAK_KILLS ?? 2);

describe('the index against a plain scan', function () {
  this.timeout(60_000 + STEPS * 3000 + KILLS * 15_000);
  let toy;
  let world;
  const publish = (state) => toy.put([...world.items.values()], state);
  beforeEach(async () => {
    world = new World(SEED);
    world.add(300);
    toy = await startToy([...world.items.values()]);
    await toy.rebuild();
  });
  afterEach(() => toy.close());

  it('stays equal through adds, edits, moves, deletes, forgets, kills and restarts', async () => {
    const { random } = world;
    let bite = toy;
    const upsets = [
      async () => {
        bite = await toy.beside();
      },
      async () => {
        const job = await bite.call('index_rebuild', { full: random.chance(0.5) });
        await sleep(random.int(100, 500));
        if (jobsOf(toy).get(job.job).state === 'running') kill(job);
      },
      async () => {
        const container = random.pick(['f-odd', 'f-results']);
        await bite.call('index_forget', { container, confirm: true });
        world.forgotten.add(container);
      },
    ];
    for (let step = 1; step <= STEPS; step++) {
      world.change(random.chance(0.1) ? 600 : 12);
      publish({ batchSize: 100 });
      if (step % 3 === 0) await upsets[(step / 3) % upsets.length]();
      for (let asked = 0; asked < 3; asked++) {
        const { input, ids } = world.question();
        const label = `step ${step}: ${JSON.stringify(input)}`;
        expect(await eventually(() => allIds(bite, { ...input, sort: 'newest' })), label).to.deep.equal(ids);
        // Scores shift when a worker seals the tail, and with them the pages.
        await settle(toy);
        expect((await eventually(() => allIds(bite, { ...input, limit: 25 }))).sort(), label).to.deep.equal(ids.sort());
      }
    }
  });

  it('gives three servers and a terminal no error and no doubled row while its writer is killed', async () => {
    const servers = await Promise.all([toy.mcp(), toy.mcp(), toy.mcp()]);
    const terminal = { call: async (_tool, { query }) => (await toy.cli(['search', query, '--json'])).json };
    let killed = 0;
    let over = false;
    const keepReading = async (reader) => {
      while (killed < KILLS && !over) {
        const answer = await reader.call('search', { query: 'alba OR fern', limit: 200 });
        expect(answer, JSON.stringify(answer.error)).to.have.property('hits').that.is.not.empty;
        expect(new Set(answer.hits.map(({ id }) => id)).size).to.equal(answer.hits.length);
        expect(answer.coverage[0].state, answer.coverage[0].missing).to.be.oneOf(['live', 'indexing']);
        expect(answer.note).to.equal(undefined);
        await sleep(30);
      }
    };
    const keepKilling = async () => {
      while (killed < KILLS && !over) {
        world.change(200);
        publish({ batchSize: 20, pauseMs: 5 });
        const { job } = await toy.call('index_rebuild', { full: true });
        const status = () => jobsOf(toy).get(job);
        await eventually(() => status().progress || status().state !== 'running');
        await sleep(world.random.int(0, KILLS > 2 ? 400 : 20));
        if (status().state === 'running' && kill(status())) killed++;
      }
    };
    await Promise.all([...[...servers, terminal].map(keepReading), keepKilling()]).finally(() => {
      over = true;
    });
    await settle(toy);
    const expected = world.indexable().map(({ id }) => id);
    for (const server of servers) {
      expect(await eventually(() => allIds(server, { query: '-absent', sort: 'newest' }))).to.deep.equal(expected);
    }
    expect((await toy.call('index_status')).total).to.equal(expected.length);
  });
});
