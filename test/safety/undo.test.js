import { readdirSync, readFileSync } from 'node:fs';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import fc from 'fast-check';

const RUNS = { seed: 5, numRuns: Number(process.env.BITE_TEST_RUNS ?? 4) };
const ROOT = new URL('../../', import.meta.url);

/** The text of each test file that has a property and undoes something. */
function undoProperties() {
  const packages = readdirSync(new URL('packages', ROOT)).filter((name) => name.startsWith('app-'));
  return ['test/', ...packages.map((name) => `packages/${name}/test/`)]
    .flatMap((folder) => readdirSync(new URL(folder, ROOT), { recursive: true }).map((file) => folder + file))
    .filter((file) => file.endsWith('.js'))
    .map((file) => readFileSync(new URL(file, ROOT), 'utf8'))
    .filter((text) => text.includes('fc.asyncProperty') && /\bundo\b/.test(text));
}

describe('doing and then undoing', () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  after(() => bite.close());

  const restores = (tool, inputs, state) =>
    fc.assert(
      fc.asyncProperty(inputs, async (input) => {
        const before = await state();
        await bite.call(tool, input);
        expect(await state()).to.not.eql(before);
        await bite.call('undo', { confirm: true });
        expect(await state()).to.eql(before);
      }),
      RUNS,
    );
  const words = fc.constantFrom('Plain', 'Ünï "çode" 😀', 'a/b \\ c');
  const account = fc.constantFrom('iCloud', 'Nordlicht');

  it('has a property test for every tool that can be undone', () => {
    const texts = undoProperties();
    // The contract suite names a create, an update and a delete by their common stem.
    const spellings = (name) => [`'${name}'`, `tool: '${name.replace(/_(create|update|delete)$/, '')}'`];
    const isTested = ({ name }) => spellings(name).some((spelling) => texts.some((text) => text.includes(spelling)));
    const untested = bite.host.plugins.flatMap(({ tools }) => tools.filter((tool) => tool.undo && !isTested(tool)));
    expect(untested.map(({ name }) => name)).to.eql([]);
  });

  it('takes back a new reminder list', () =>
    restores('reminders_list_create', fc.record({ title: words, account }), () => bite.call('reminders_list_lists')));

  it('takes back a draft, be it new, a reply or a forward', async () => {
    const [{ id }] = (await bite.call('mail_messages_search', { mailbox: 'Clinic' })).messages;
    const to = fc.constant('sam@rivera.example');
    const drafts = fc.oneof(
      fc.record({ to, subject: words, body: words, account }),
      fc.record({ reply_to_id: fc.constant(id), body: words }),
      fc.record({ forward_id: fc.constant(id), to }),
    );
    await restores('mail_draft', drafts, () => bite.call('mail_messages_search', { limit: 50 }));
  });
});
