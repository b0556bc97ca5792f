import { readdirSync, readFileSync } from 'node:fs';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { scriptCall } from '../packages/host/src/bridge/protocol.ts';
import { apps } from '../packages/sandbox/src/apps.ts';
import { startApp } from '../packages/sandbox/src/testing.ts';

const root = new URL('..', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const signatures = (methods) => methods.map(({ name, effect }) => `${name} ${effect}`);
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, name, effect]) => `${name} ${effect}`);

describe('the registry, Swift, the sandbox and the protocol page', () => {
  let bite;
  let methods;
  let native;
  before(async () => {
    bite = await startBite();
    methods = bite.host.plugins.flatMap(({ bridge }) => bridge?.methods ?? []);
    native = signatures([...methods.filter(({ script }) => !script), scriptCall]);
  });
  after(() => bite.close());

  it('agree on the methods of Swift and their effects', () => {
    const files = readdirSync(new URL('swift/Sources', root), { recursive: true }).filter((name) =>
      name.endsWith('.swift'),
    );
    const swift = files.map((name) => read(`swift/Sources/${name}`)).join('\n');
    expect(found(swift, /Method\(\s*"([\w.]+)",\s*\.(\w+)/g)).to.have.members(native);
  });

  it('agree on the bridge modules', () => {
    const modules = readdirSync(new URL('swift/Sources', root)).filter((name) => name.endsWith('Bridge'));
    expect(modules).to.have.members([
      'ScriptBridge',
      ...bite.host.plugins.flatMap(({ bridge }) => bridge?.module ?? []),
    ]);
  });

  it('agree on the methods in the page and their effects', () => {
    expect(found(read('docs/protocol.md'), /^\| `(\w+\.\w+)` *\| *(\w+) *\|/gm)).to.have.members(native);
  });

  it('agree on the scripted methods in the page, their languages and their effects', () => {
    const rows = read('docs/protocol.md').matchAll(/^\| (\w+Script) *\| `([\w.]+)` *\| *(\w+) *\|/gm);
    const scripted = methods.flatMap(({ name, effect, script }) =>
      script ? `${script.language} ${name} ${effect}` : [],
    );
    expect([...rows].map((row) => row.slice(1).join(' '))).to.have.members(scripted);
  });

  it('agree on the handlers and the twins of the sandbox', async () => {
    for (const { name, bridge } of bite.host.plugins.filter(({ bridge }) => bridge?.module)) {
      const {
        handlers = [],
        twins = [],
        scripting,
        mac,
      } = await startApp(bite.host, name, (await apps[name]()).default);
      mac.close();
      const inLanguage = (language) => bridge.methods.filter(({ script }) => script?.language === language);
      const servedBy = (list) => signatures(list.map(({ method }) => method));
      expect(servedBy(handlers), name).to.have.members(signatures(inLanguage(undefined)));
      expect(servedBy(twins), name).to.have.members(signatures(inLanguage('AppleScript')));
      expect(scripting !== undefined, name).to.equal(inLanguage('JavaScript').length > 0);
    }
  });
});
