import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { checkUnchanged, outgoingFile, saveFile } from '../src/attachment-rule.ts';

describe('the attachment rule', () => {
  let home;
  const contextWith = (dirs = []) => ({
    host: { env: { HOME: home }, dataDir: join(home, 'data'), libraryDir: join(home, 'Library') },
    caller: { face: 'mcp' },
    settings: () => ({ attachment_dirs: dirs }),
  });
  const file = (path) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), 'text');
    return join(home, path);
  };
  const save = (dir, name) => saveFile(dir, name, Buffer.from(name), contextWith());

  before(() => {
    home = realpathSync(mkdtempSync(join(tmpdir(), 'bite-home-')));
  });
  after(() => rmSync(home, { recursive: true }));

  for (const path of ['Documents/a.pdf', 'Library/Mobile Documents/a.pdf', 'Library/CloudStorage/Box/a.pdf']) {
    it(`allows ~/${path}`, () => {
      const expected = { path: file(path), name: 'a.pdf', size: 4 };
      expect(outgoingFile(`~/${path}`, contextWith())).to.include(expected);
    });
  }

  for (const path of [
    '.keys/a',
    'Documents/.a',
    'Library/Mail/a',
    'library/a',
    'data/a',
    'Library/CloudStorage/.b/a',
  ]) {
    it(`refuses ~/${path}`, () => {
      expect(() => outgoingFile(file(path), contextWith())).to.throw('may not use');
    });
  }

  it('refuses other places, whether or not the file exists', () => {
    expect(() => outgoingFile('/no-such-folder/a', contextWith())).to.throw('outside the home');
  });

  it('judges a link by where it leads', () => {
    symlinkSync(dirname(file('.private/a')), join(home, 'innocent'));
    expect(() => outgoingFile('~/innocent/a', contextWith())).to.throw('hidden');
    expect(() => save('~/innocent/new', 'a')).to.throw('hidden');
  });

  it('takes added folders, but never the data folder or a Library below one', () => {
    const context = contextWith(['~/.shared', '~/data', '~']);
    expect(outgoingFile(file('.shared/a'), context).name).to.equal('a');
    expect(() => outgoingFile(file('data/a'), context)).to.throw('data folder');
    expect(() => outgoingFile(file('Library/a'), context)).to.throw('Library');
  });

  it('names what is wrong with a missing file, a folder and a relative path', () => {
    expect(() => outgoingFile('~/missing', contextWith())).to.throw('no file');
    expect(() => outgoingFile('~', contextWith())).to.throw('not a file');
    expect(() => outgoingFile('a.pdf', contextWith())).to.throw('absolute');
  });

  it('notices a file that changed after the plan', () => {
    const planned = outgoingFile(file('changing'), contextWith());
    checkUnchanged(planned, contextWith());
    writeFileSync(planned.path, 'other text');
    expect(() => checkUnchanged(planned, contextWith())).to.throw('changed');
  });

  it('never overwrites', () => {
    const first = file('Saved/invoice.pdf');
    expect(save('~/Saved', 'invoice.pdf')).to.equal(join(home, 'Saved/invoice 2.pdf'));
    expect(readFileSync(first, 'utf8')).to.equal('text');
  });

  it("keeps a sender's file name visible, short and inside the folder", () => {
    expect(save('~/New', '../../.profile')).to.equal(join(home, 'New/profile'));
    expect(save('~/New', '..')).to.equal(join(home, 'New/attachment'));
    expect(save('~/New', `${'é'.repeat(300)}.txt`)).to.equal(join(home, `New/${'é'.repeat(100)}.txt`));
  });

  it('saves no empty file', () => {
    expect(() => saveFile('~', 'a', Buffer.alloc(0), contextWith())).to.throw('empty');
  });
});
