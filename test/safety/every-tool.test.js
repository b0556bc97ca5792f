import { setTimeout as sleep } from 'node:timers/promises';
import { findHidingLeaks, startBite } from 'bite/testing';
import { expect } from 'chai';
import { everyCall, learnIds } from './support/every-call.js';
import { HIDE, secretsIn, secretsOnDisk, WORDS } from './support/secrets.js';
import { startWatching } from './support/watching.js';

/** Without Full Disk Access, some tools can only say so. */
const NEEDS_DISK_ACCESS = 'fda_required';
/** Node runs the workers and the sandbox's helper, and `ps` tells the doctor who needs Full Disk Access. */
const PROGRAMS = [process.execPath, '/bin/ps'];

for (const faults of [undefined, 'no-disk-access']) {
  describe(`every tool, once things are hidden from a running server${faults ? ', without Full Disk Access' : ''}`, function () {
    this.timeout(180_000);
    let bite, client, watching, calls, secrets, shownBefore, storedBefore, outcomes;

    /** Makes every call, with `controls` added to each write. */
    async function callAll(controls) {
      const made = [];
      for (const [tool, inputs] of Object.entries(calls)) {
        const { effect, input: schema } = bite.host.findTool(tool).tool;
        // Mail would put a read off while a crawl runs.
        const more = effect === 'read' ? schema.shape.force_live && { force_live: true } : controls;
        for (const [aim, list] of Object.entries(inputs)) {
          for (const input of list) {
            const given = { ...input, ...more };
            const result = await client.call(tool, given).catch((error) => ({ error: error.toJSON() }));
            made.push({
              call: `${tool} ${JSON.stringify(input)}`,
              aim,
              code: result.error?.code,
              text: JSON.stringify(result),
            });
          }
        }
      }
      return made;
    }

    before(async () => {
      watching = startWatching();
      bite = await startBite({ faults, env: watching.env });
      client = await bite.mcp();
      calls = everyCall(await learnIds(client.call, !faults));
      shownBefore = await callAll({ dry_run: true });
      const apps = bite.host.plugins.filter((plugin) => 'places' in plugin);
      const places = (await Promise.all(apps.map(async (app) => app.places(bite.context(app.name))))).flat();
      storedBefore = secretsOnDisk(bite.home, WORDS);
      bite.configure(HIDE);
      await bite.call('index_status');
      secrets = [...WORDS, ...places.filter((place) => bite.host.isHidden(place)).map(({ id }) => id)];
      outcomes = await callAll({ confirm: true });
    });
    after(async () => {
      await bite.close();
      watching.stop();
    });

    it('has a call here', () => {
      const tools = bite.host.plugins.flatMap((plugin) => plugin.tools.map(({ name }) => name));
      expect(Object.keys(calls)).to.have.members(tools);
    });

    it('showed them before', () => {
      const failed = shownBefore.filter(({ code }) => code && code !== NEEDS_DISK_ACCESS);
      expect(failed.map(({ call, text }) => `${call}: ${text}`)).to.eql([]);
      expect(secretsIn(shownBefore.map(({ text }) => text).join(), WORDS)).to.eql(WORDS);
      expect(storedBefore.join()).to.include('journal.db').and.include('state.db').and.include('catalog');
    });

    it('shows them in no result and no error', () => {
      const leaks = outcomes.flatMap(({ call, text }) => {
        const told = secretsIn(call, secrets);
        return secretsIn(text, secrets).flatMap((secret) => (told.includes(secret) ? [] : `${call}: ${secret}`));
      });
      expect(leaks).to.eql([]);
    });

    it('finds them neither by name nor by an id learnt before, and works on the rest', () => {
      const expected = { open: undefined, aimed: 'not_found' };
      const odd = outcomes.filter(({ aim, code }) => code !== expected[aim] && code !== NEEDS_DISK_ACCESS);
      expect(odd.map(({ call, text }) => `${call}: ${text}`)).to.eql([]);
    });

    it('shows them in no resource and no prompt', async () => {
      const [{ resources }, { prompts }] = [await client.listResources(), await client.listPrompts()];
      const contents = await Promise.all([
        ...resources.map(({ uri }) => client.readResource({ uri })),
        ...prompts.map(({ name }) => client.getPrompt({ name })),
      ]);
      expect(JSON.stringify(contents)).to.include('Groceries');
      expect(secretsIn(JSON.stringify(contents), secrets)).to.eql([]);
    });

    it('leaves none of them in the data folder', async () => {
      const { jobs } = bite.context('index');
      while (jobs.list().some(({ state }) => state === 'running')) await sleep(50);
      // The scripting route keeps a hidden place's bare id, to know that the config names something.
      const isBareId = (found) => found.includes('scripting.sqlite') && secretsIn(found, WORDS).length === 0;
      expect(secretsOnDisk(bite.home, secrets).filter((found) => !isBareId(found))).to.eql([]);
    });

    it('opens no network connection and starts no shell, in any worker or helper', async () => {
      if (!faults) {
        // Hiding stopped these short of their commits. Some fail, on an item that an earlier one took away.
        bite.configure('');
        for (const [tool, { aimed }] of Object.entries(calls)) {
          if (!aimed || bite.host.findTool(tool).tool.effect === 'read') continue;
          await client.call(tool, { ...aimed[0], confirm: true }).catch(() => {});
        }
        for (const argv of [['--help'], ['setup', '--dry-run']]) await bite.cli(argv);
      }
      expect(watching.seen('watching').join()).to.include('--run-job').and.include('sandbox-helper');
      expect(watching.seen('network')).to.eql([]);
      expect(watching.seen('program').filter((program) => !PROGRAMS.includes(program))).to.eql([]);
    });
  });
}

describe('each place of each app, hidden in turn', function () {
  this.timeout(180_000);
  let bite;
  before(async () => {
    bite = await startBite();
  });
  after(() => bite.close());

  it('shows in no read and no crawl', async () => {
    for (const { name } of bite.host.plugins.filter((plugin) => 'places' in plugin)) {
      expect(await findHidingLeaks(bite, name), name).to.eql([]);
    }
  });
});
