import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { isAlive } from '../src/storage/process.ts';
import { shelfOf, useToyBite } from './support/start.js';

describe('jobs', () => {
  const bite = useToyBite();
  const jobs = () => bite.context('toy').jobs;
  let before = 0;
  const counted = () => shelfOf(bite.host).counted.slice(before);
  beforeEach(() => {
    before = shelfOf(bite.host).counted.length;
  });

  async function orphan() {
    const { job } = await bite.call('toy_count', { to: 3, die_at: 1 });
    const { pid } = bite.host.state.get('SELECT pid FROM jobs WHERE key = ?', job);
    while (isAlive(pid)) await sleep(20);
    return job;
  }

  it('resumes from its checkpoint after its worker is killed', async () => {
    expect((await bite.cli(['toy', 'count', '--to', '4', '--die-at', '2', '--wait'])).json.state).to.equal('done');
    expect(counted()).to.deep.equal([1, 2, 3, 4]);
  });

  it('runs one job for one key, and can be cancelled', async () => {
    const { job } = await bite.call('toy_count', { to: 2, pause_ms: 60_000 });
    expect((await bite.call('toy_count', { to: 9 })).job).to.equal(job);
    expect(jobs().cancel(job)).to.equal(true);
    expect((await jobs().wait(job)).state).to.equal('cancelled');
    expect(jobs().cancel(job)).to.equal(false);
  });

  it("does not resume a change to Apple's data when read-only, or after an hour", async () => {
    const job = await orphan();
    bite.configure('read_only = true');
    await bite.call('toy_list');
    expect(jobs().get(job).state).to.equal('interrupted');
    bite.host.state.run('UPDATE jobs SET updated = updated - 3600001');
    expect(jobs().get(job).state).to.equal('expired');
    expect(counted()).to.deep.equal([1]);
  });
});
