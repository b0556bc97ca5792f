import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startBite } from 'bite/testing';
import { expect } from 'chai';

const plugin = (name, more = '') =>
  `import { z } from 'bite/plugin'; export default { api: 1, name: '${name}', description: '', tools: [], ${more} };`;

describe('bite plugins', () => {
  let bite;
  const at = (path) => join(bite.home, path);
  const plugins = async (...argv) => (await bite.cli(['plugins', ...argv, '--json'], { cwd: at('work') })).json;
  const config = () => readFileSync(at('config.toml'), 'utf8');
  function write(path, text) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text);
  }

  before(async () => {
    bite = await startBite();
    mkdirSync(at('work'));
  });
  beforeEach(() => bite.configure('# mine\n'));
  after(() => bite.close());

  it('writes a plugin that works once it is added, from any folder', async () => {
    await plugins('new', 'books');
    expect((await plugins('add', './app-books')).tools).to.eql(['books_list', 'books_add']);
    expect((await bite.cli(['books', 'add', 'Emma'])).json.item.title).to.equal('Emma');
    expect(config()).to.contain('# mine');
  });

  it('writes over nothing, and takes no name that bite uses', async () => {
    write('work/app-full/notes.txt', 'mine');
    for (const name of ['full', 'mail', 'config']) expect((await plugins('new', name)).error.code).to.equal('conflict');
  });

  it('takes a bare name for an installed package, never for a folder that lies here', async () => {
    write('work/lamp/index.js', 'throw new Error("the folder was loaded")');
    expect((await plugins('add', 'lamp')).error.fix).to.contain('./lamp');
    write('node_modules/lamp/package.json', '{"name": "lamp", "exports": "./lamp.mjs"}');
    write('node_modules/lamp/lamp.mjs', plugin('lamp'));
    expect(await plugins('add', 'lamp')).to.include({ added: 'lamp', location: 'lamp' });
  });

  it('adds nothing that would not load, or that would stop other apps', async () => {
    const refusals = {
      'already taken': plugin('mail'),
      'needs a default': plugin('lamp', 'settings: z.object({ lamp_room: z.string() })'),
    };
    for (const [reason, source] of Object.entries(refusals)) {
      write('work/bad.mjs', source);
      expect((await plugins('add', './bad.mjs')).error.message).to.contain(reason);
    }
    expect(config()).to.equal('# mine\n');
  });

  it('takes the items of a removed plugin out of the index, also in a server that has it loaded', async () => {
    const item = "{ id: '1', stamp: '1', containers: [], title: 'Zeppelin', body: '', people: [] }";
    const source = `source: { openWith: 'none', access: () => ({ route: 'own', live: false }),
      async *crawl() { yield { upsert: [${item}], remove: [] }; } }`;
    write('shelf.mjs', plugin('shelf', source));
    const others = bite.host.plugins.flatMap(({ name, source }) => (source ? name : []));
    bite.configure(`disabled_apps = ${JSON.stringify(others)}\n[plugins]\nshelf = "./shelf.mjs"`);
    const withShelf = config();
    const server = await bite.mcp();
    const total = async () => (await server.call('index_status')).total;
    await server.call('index_rebuild', { wait: true });
    expect(await total()).to.equal(1);
    await plugins('remove', 'shelf');
    await total();
    bite.configure(withShelf);
    expect(await total()).to.equal(0);
    await server.close();
  });

  it('removes all that names a plugin, working or broken, and nothing else', async () => {
    write('lamp.mjs', plugin('lamp', 'settings: z.object({ lamp_room: z.string().optional() })'));
    bite.configure(
      'read_only = true\nread_speed = 2\nlamp_room = "hall"\ndisabled_apps = ["lamp", "notes"]\n' +
        '[plugins]\nlamp = "./lamp.mjs"\nread = "./gone"\n',
    );
    expect((await plugins('list')).plugins.map(({ state }) => state)).to.eql(['off', 'broken']);
    expect((await plugins('remove', 'read')).removed_settings).to.eql({ read_speed: 2 });
    expect((await plugins('remove', 'lamp')).removed_settings).to.eql({ lamp_room: 'hall' });
    expect(config()).to.contain('read_only = true').and.not.contain('lamp');
    expect((await plugins('remove', 'lamp')).error.code).to.equal('not_found');
  });
});
