import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { jsonc } from '../src/files/jsonc.ts';
import { backupOf, SettingsFile } from '../src/files/settings-file.ts';
import { toml } from '../src/files/toml.ts';

describe("a person's settings file", () => {
  let folder;
  let path;
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'bite-settings-'));
    path = join(folder, 'settings');
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  function edited(format, text, edit) {
    if (text !== undefined) writeFileSync(path, text);
    const file = new SettingsFile(path, format);
    edit(file);
    file.save({ backup: true });
    return readFileSync(path, 'utf8');
  }
  const add = (file) => file.set(['s', 'bite', 'a'], ['x', 'y']);
  const remove = (file) => file.remove(['s', 'bite']);

  const additions = [
    [
      'keeps a comment beside the last key',
      jsonc,
      '{\n  "s": {\n    "o": 1 // café\n  }\n}\n',
      '{\n  "s": {\n    "o": 1, // café\n    "bite": {\n      "a": ["x", "y"]\n    }\n  }\n}\n',
    ],
    [
      'keeps CRLF, tabs, a byte-order mark and trailing commas',
      jsonc,
      '\uFEFF{\r\n\t"s": {\r\n\t\t"o": 1,\r\n\t},\r\n}',
      '\uFEFF{\r\n\t"s": {\r\n\t\t"o": 1,\r\n\t\t"bite": {\r\n\t\t\t"a": ["x", "y"]\r\n\t\t},\r\n\t},\r\n}',
    ],
    [
      'keeps numbers as they were spelled',
      jsonc,
      '{\n "n": 12345678901234567890.0,\n "s": {\n  // none\n }\n}',
      '{\n "n": 12345678901234567890.0,\n "s": {\n  // none\n  "bite": {\n   "a": ["x", "y"]\n  }\n }\n}',
    ],
    [
      'adds a table after the others',
      toml,
      '# mine\nn = 9007199254740993 # big\n\n[s.o]\nk = 1.0\n',
      '# mine\nn = 9007199254740993 # big\n\n[s.o]\nk = 1.0\n\n[s.bite]\na = ["x", "y"]\n',
    ],
    [
      'keeps CRLF and a byte-order mark',
      toml,
      '\uFEFFk = "é"\r\n',
      '\uFEFFk = "é"\r\n\r\n[s.bite]\r\na = ["x", "y"]\r\n',
    ],
    ['follows dotted keys', toml, '\ts.o.k = 1 # c\n[t]\n', '\ts.o.k = 1 # c\n\ts.bite.a = ["x", "y"]\n[t]\n'],
    ['follows an inline table', toml, 's = { o = 1 }\n', 's = { o = 1, bite.a = ["x", "y"] }\n'],
  ];
  for (const [behaviour, format, before, after] of additions) {
    it(`${behaviour} in ${format === toml ? 'TOML' : 'JSON'}, and is the same again after a removal`, () => {
      expect(edited(format, before, add)).to.equal(after);
      expect(edited(format, after, add)).to.equal(after);
      expect(edited(format, after, remove)).to.equal(before);
    });
  }

  it('keeps the comments around what it removes', () => {
    const json = '{ "s": { // one\n "bite": {}, // two\n // three\n "o": 1 } }';
    expect(edited(jsonc, json, remove)).to.equal('{ "s": { // one\n  // two\n // three\n "o": 1 } }');
    expect(edited(jsonc, '{"s":{"o":1, // one\n"bite":2}}', remove)).to.equal('{"s":{"o":1 // one\n}}');
    const tables = '# one\n[s.bite]\na = 1\n[s.bite.env]\nb = 2\n\n# two\n[t]\n';
    expect(edited(toml, tables, remove)).to.equal('# one\n\n# two\n[t]\n');
  });

  it('puts a top-level TOML key above the first table, and changes a value in place', () => {
    expect(edited(toml, '# about t\n[t]\n', (file) => file.set(['k'], true))).to.equal('k = true\n\n# about t\n[t]\n');
    expect(edited(toml, 'k = 1 # why', (file) => file.set(['k'], 2))).to.equal('k = 2 # why');
  });

  it('fills a file that is empty or holds only comments', () => {
    for (const text of ['', '\n', '\uFEFF', '// to do']) {
      expect(edited(jsonc, text, add))
        .to.contain(text.trim())
        .and.contain('"a": ["x", "y"]');
    }
    expect(edited(toml, '# to do', add)).to.equal('# to do\n\n[s.bite]\na = ["x", "y"]\n');
  });

  it('stores any text as that text', () => {
    const text = fc.string({ unit: 'grapheme' });
    fc.assert(
      fc.property(fc.constantFrom(jsonc, toml), text, fc.oneof(text, fc.array(text)), (format, key, value) => {
        expect(format.parse(format.set('', ['t', `k${key}`], value)).t[`k${key}`]).to.eql(value);
      }),
      { seed: 8, numRuns: 100 },
    );
  });

  for (const [what, format, content, why] of [
    ['does not parse', jsonc, '{\n"s": [}', 'line 2'],
    ['does not parse as TOML', toml, 'a = 1\nb = ', 'line 2'],
    ['is no object', jsonc, '[1]', 'an array'],
    ['has a value in the way', jsonc, '{"s": 5}', '"s" holds a value'],
    ['has the key twice', jsonc, '{"s": {}, "s": {}}', 'twice'],
    ['is not UTF-8', jsonc, Buffer.from('{"é": 1}', 'latin1'), 'utf-8'],
  ]) {
    it(`leaves a file untouched that ${what}, and says why`, () => {
      expect(() => edited(format, content, add)).to.throw(why);
      expect(readFileSync(path)).to.eql(Buffer.from(content));
      expect(existsSync(backupOf(path))).to.equal(false);
    });
  }

  it('keeps the mode and a backup, and makes a new file private', () => {
    edited(jsonc, undefined, add);
    expect(statSync(path).mode & 0o777).to.equal(0o600);
    chmodSync(path, 0o664);
    edited(jsonc, '{}', add);
    expect(statSync(path).mode & 0o777).to.equal(0o664);
    expect(readFileSync(backupOf(path), 'utf8')).to.equal('{}');
  });

  it('writes through a link, and leaves a link to nothing alone', () => {
    const target = join(folder, 'dotfile');
    symlinkSync(target, path);
    expect(() => edited(jsonc, undefined, add)).to.throw('links to a file that is missing');
    edited(jsonc, '{}', add);
    expect(lstatSync(path).isSymbolicLink()).to.equal(true);
    expect(readFileSync(target, 'utf8')).to.contain('bite');
  });

  it('does not overwrite what another program saved meanwhile', () => {
    const race = (file) => {
      add(file);
      writeFileSync(path, '{"theirs": 1}');
    };
    expect(() => edited(jsonc, '{}', race)).to.throw('just changed it');
    expect(readFileSync(path, 'utf8')).to.equal('{"theirs": 1}');
  });
});
