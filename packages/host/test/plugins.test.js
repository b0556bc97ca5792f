import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTool, z } from 'bite/plugin';
import { findHidingLeaks, startBite } from 'bite/testing';
import { expect } from 'chai';
import { rejection, useToyBite } from './support/start.js';

const tool = (more) =>
  readTool({
    name: 'odd_one',
    description: 'One.',
    input: z.object({}),
    output: z.object({}),
    run: () => ({}),
    ...more,
  });
const odd = (more) => ({ api: 1, name: 'odd', description: 'Odd', tools: [], ...more });

describe('loading plugins', () => {
  const bite = useToyBite();
  const malformed = {
    'wants API version 2': odd({ api: 2 }),
    'the tool "activity" is already taken by the plugin "journal"': odd({ tools: [tool({ name: 'activity' })] }),
    'the tool "odd_one" is already taken by this plugin': odd({ tools: [tool(), tool()] }),
    'the verb "mcp" is already taken by the host': odd({ tools: [tool({ cli: { verb: 'mcp' } })] }),
    'the config key "send" is already taken': odd({ settings: z.object({ send: z.string() }) }),
    'no list of tools': odd({ tools: undefined }),
    'needs a name': odd({ tools: [tool({ name: 'odd.one' })] }),
    'needs zod objects': odd({ tools: [tool({ input: {} })] }),
    'declares "confirm"': odd({ tools: [tool({ input: z.object({ confirm: z.boolean() }) })] }),
    'needs a plan and a commit': odd({ tools: [{ ...tool(), effect: 'destroy', changes: 'apple' }] }),
    'must say what it changes': odd({ tools: [{ ...tool(), effect: 'create' }] }),
    'names none of its read tools': odd({ resources: [{ uri: 'bite://odd', description: '', tool: 'undo' }] }),
    'failed to set up: boom': odd({ setup: () => expect.fail('boom') }),
  };
  for (const [problem, plugin] of Object.entries(malformed)) {
    it(`fails and names the plugin: ${problem}`, async () => {
      const error = await rejection(startBite({ home: bite.home, plugins: [plugin] }));
      expect(error.code).to.equal('plugin_error');
      expect(error.message).to.include('"odd"').and.include(problem);
    });
  }

  it('holds a tool to its output schema', async () => {
    const wrong = await startBite({
      home: bite.home,
      plugins: [odd({ tools: [tool({ output: z.object({ n: z.int() }) })] })],
    });
    expect((await wrong.fails('odd_one')).message).to.include('does not fit its schema');
    await wrong.close();
  });

  it('has a test kit that finds a tool which ignores what is hidden', async () => {
    expect(await findHidingLeaks(bite, 'toy')).to.deep.equal([]);
    const places = [{ kind: 'folder', id: 'odd-1', name: 'Attic' }];
    const careless = tool({ output: z.object({ name: z.string() }), run: () => places[0] });
    const leaky = await startBite({ home: bite.home, plugins: [odd({ tools: [careless], places: () => places })] });
    expect(await findHidingLeaks(leaky, 'odd')).to.deep.equal(['odd_one shows the folder "Attic"']);
    await leaky.close();
  });

  it("reports a third party's broken plugin, and runs one from any folder beside it", async () => {
    const folder = join(bite.home, 'far');
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{ "name": "far", "type": "module", "exports": "./main.js" }');
    writeFileSync(
      join(folder, 'main.js'),
      `import { readTool, z } from 'bite/plugin';
       export default { api: 1, name: 'far', description: 'Far', tools: [readTool({ name: 'far_ping', description: 'Ping.',
         input: z.object({}), output: z.object({ pong: z.boolean() }), run: () => ({ pong: true }) })] };`,
    );
    writeFileSync(join(bite.home, 'config.toml'), 'gone_volume = 3\n[plugins]\ngone = "./nowhere"\nfar = "./far"');
    const { json, stderr } = await bite.cli(['far', 'ping']);
    expect(json.pong).to.equal(true);
    expect(stderr).to.include('the plugin "gone" did not load');
  });
});
