import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { MIGRATIONS } from '../src/store/schema.ts';
import { openWritable } from '../../host/src/storage/sqlite.ts';
import { filesUnder, filler, segmentsOf, settle, startToy } from './support/start.js';

const PROGRAM = fileURLToPath(new URL('../../../bin/bite.js', import.meta.url));

describe('faults of the index', () => {
  let toy;
  let catalog;
  before(async () => {
    toy = await startToy(filler(30));
    catalog = join(toy.folder, 'catalog.sqlite');
    await toy.rebuild();
  });
  after(() => toy.close());

  function alter(sql) {
    const database = openWritable(catalog);
    database.exec(sql);
    database.close();
  }

  function searchOnFullDisk(env) {
    const limited = ['-c', 'ulimit -f 64; exec "$@"', 'sh', process.execPath, PROGRAM, 'search', 'plain', '--limit=99'];
    return JSON.parse(spawnSync('sh', limited, { env: { ...toy.env, ...env }, encoding: 'utf8' }).stdout);
  }

  async function expectRecovery(process) {
    expect((await process.call('search', { query: 'plain' })).note).to.include('was damaged');
    await settle(toy);
    expect(await process.ids('plain')).to.have.length(30);
  }

  it('builds a damaged segment again from the catalog, and says so', async () => {
    const before = segmentsOf(toy);
    for (const file of filesUnder(join(toy.folder, 'segments'))) writeFileSync(file, 'garbage');
    await expectRecovery(toy);
    expect(segmentsOf(toy)).to.have.length(1).and.not.include.members(before);
  });

  it('starts over when an item cannot be read back', async () => {
    alter("DELETE FROM problems; UPDATE texts SET body = x'ffff'");
    await expectRecovery(toy);
  });

  it('starts over when the catalog is no database, under a process that has the old one open', async () => {
    for (const suffix of ['', '-wal', '-shm']) rmSync(catalog + suffix);
    writeFileSync(catalog, 'garbage'.repeat(1000));
    await expectRecovery(toy);
  });

  it('answers from what it has when the disk is full, and loses nothing', async () => {
    toy.put([
      ...filler(30),
      { id: 'large', body: `plain ${crypto.getRandomValues(new Uint32Array(16_000)).join(' ')}` },
    ]);
    const { hits, coverage } = searchOnFullDisk();
    expect([hits.length, coverage[0].state]).to.deep.equal([30, 'stale']);
    expect(coverage[0].fix).to.include('disk space');
    expect(await toy.ids('plain')).to.have.length(31);
  });

  it('does not say that it is indexing when a full disk keeps the worker from starting', () => {
    const [{ state, fix }] = searchOnFullDisk({ TOY_ROUTE: 'scripting' }).coverage;
    expect(state).to.equal('unavailable');
    expect(fix).to.include('disk space');
  });

  it('says so where LanceDB cannot be loaded, while the rest works', async () => {
    const preload = join(toy.home, 'no-lancedb.cjs');
    const refuse = "if (path.includes('lancedb')) throw new Error('Not here.'); dlopen(module, path);";
    writeFileSync(preload, `const { dlopen } = process; process.dlopen = (module, path) => { ${refuse} };`);
    const env = { NODE_OPTIONS: `--require ${preload}` };
    const [search, status] = await Promise.all([
      toy.cli(['search', 'plain', '--json'], { env }),
      toy.cli(['index', 'status'], { env }),
    ]);
    expect(search.json.error).to.include({ code: 'index_unavailable' });
    expect(status.json.total).to.equal(31);
  });

  it('tells the doctor how it is', async () => {
    const report = { checks: [], probe: false };
    await toy.host.hooks.doctor.promise(report, toy.context('toy'));
    expect(report.checks.find(({ name }) => name === 'search index')).to.include({ state: 'ok' });
  });

  it('leaves a newer format alone', async () => {
    alter('PRAGMA user_version = 99');
    expect((await (await toy.beside()).fails('search', { query: 'plain' })).code).to.equal('newer_format');
    expect(existsSync(catalog)).to.equal(true);
    alter(`PRAGMA user_version = ${MIGRATIONS.length}`);
  });

  it('serves and indexes nothing while the forget records cannot be read', async () => {
    writeFileSync(join(toy.host.stateDir, 'index-choices.sqlite'), 'garbage'.repeat(1000));
    const { hits, coverage } = await toy.call('search', { query: 'plain' });
    expect(hits).to.deep.equal([]);
    expect(coverage[0].fix).to.include('index-choices.sqlite');
  });
});
