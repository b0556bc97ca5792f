import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { encodeTable } from '../../sandbox/src/notes/encode.ts';
import { Random } from '../../sandbox/src/random.ts';
import { decodeNote, decodeNoteText } from '../src/document/decode.ts';
import { fromMarkdown } from '../src/document/from-markdown.ts';
import { line } from '../src/document/model.ts';
import { pageOf } from '../src/document/page.ts';
import { decodeTable } from '../src/document/table.ts';
import { toHtml } from '../src/document/to-html.ts';
import { toMarkdown } from '../src/document/to-markdown.ts';
import { attachmentFinder } from '../src/store/attachments.ts';
import { anyAttachment, attached, blobOf } from './support.js';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const QUICK_ROUNDS = 800;

const note = fromMarkdown('# T\n**b** [l](https://example.com) 😀\n- [x] a\n  1. b\n> q\n```\nc\n```').concat(
  attached(anyAttachment('f')),
);
const table = [0, 1].map((row) => [0, 1, 2].map((column) => [line('body', `${row}.${column}`)]));
const attach = ({ name, type }) => [name, type];

function realBlobs(isTable) {
  if (!process.env.BITE_TEST_DATA) return [];
  const folder = join(process.env.BITE_TEST_DATA, 'samples', 'apple-cloud-notes-parser');
  const names = readdirSync(folder).filter((name) => name.endsWith('.bin') && name.includes('table') === isTable);
  return names.map((name) => readFileSync(join(folder, name)));
}

function mutate(original, random) {
  let bytes = Buffer.from(original);
  for (let left = random.int(1, 4); left > 0 && bytes.length > 0; left--) {
    const at = random.int(0, bytes.length - 1);
    const [head, tail] = [bytes.subarray(0, at), bytes.subarray(at)];
    const kind = random.int(0, 9);
    if (kind < 4) bytes[at] = random.int(0, 255);
    else if (kind < 7) bytes[at] ^= 1 << random.int(0, 7);
    else if (kind === 7) bytes.fill(0xff, at, Math.min(bytes.length, at + random.int(1, 10)));
    else if (kind === 8) bytes = Buffer.concat([head, tail.subarray(0, random.int(1, 60)), tail]);
    else bytes = head;
  }
  return bytes;
}

function show(document) {
  const { document: page } = pageOf(document, 0, 24_000);
  return toHtml(page) + toMarkdown(page);
}

function survives(seeds, decode) {
  const random = new Random(7);
  const plain = seeds.map((seed) => gunzipSync(seed));
  const until = Date.now() + SECONDS * 500;
  const outcomes = new Set();
  for (let round = 0; round < QUICK_ROUNDS || Date.now() < until; round++) {
    const blob = random.chance(0.1)
      ? mutate(random.pick(seeds), random)
      : gzipSync(mutate(random.pick(plain), random), { level: 1 });
    try {
      outcomes.add(typeof decode(blob));
    } catch (error) {
      if (!['damaged', 'too_large'].includes(error.code))
        throw new Error(`On ${blob.toString('base64')}`, { cause: error });
      outcomes.add('refused');
    }
  }
  expect([...outcomes]).to.have.members(['string', 'refused']);
}

describe('damaged note data', function () {
  // FUZZ_SECONDS makes the two runs last that long together.
  this.timeout(60_000 + SECONDS * 1000);

  it('gives the text or a clear error for a mutated body', () => {
    survives(
      [blobOf(note), ...realBlobs(false)],
      (blob) => show(decodeNote(blob, anyAttachment)) + decodeNoteText(blob, anyAttachment),
    );
  });

  it('gives the cells or a clear error for a mutated table', () => {
    survives([encodeTable(table, attach), ...realBlobs(true)], (blob) =>
      show([attached({ kind: 'table', name: 'Table', table: decodeTable(blob, anyAttachment) })]),
    );
  });

  it('refuses a small gzip that inflates to gigabytes', () => {
    const bomb = Buffer.concat(Array(500).fill(gzipSync(Buffer.alloc(8 * 2 ** 20))));
    for (const decode of [decodeNote, decodeNoteText, decodeTable]) {
      expect(() => decode(bomb, anyAttachment)).to.throw(/too large.*32 MB/);
    }
  });

  it('refuses millions of empty lines', () => {
    expect(() => decodeNote(blobOf([line('body', '\n'.repeat(5e6))]), anyAttachment)).to.throw(/too large.*lines/);
  });

  it('reads a table that holds itself once', () => {
    const self = attached({ kind: 'file', name: 'self', type: 'com.apple.notes.table' });
    const row = { type: 'com.apple.notes.table', data: encodeTable([[[self]]], attach) };
    const document = decodeNote(
      blobOf([self, self]),
      attachmentFinder(() => row, '/nowhere'),
    );
    expect(toHtml(document).match(/<table>/g)).to.have.length(1);
  });

  it('keeps the rest of a note whose table is damaged', () => {
    const row = { type: 'com.apple.notes.table', data: Buffer.from('nonsense') };
    const document = decodeNote(
      blobOf(note),
      attachmentFinder(() => row, '/nowhere'),
    );
    expect(toMarkdown(document)).to.include('- [x] a').and.include('Table that could not be read');
  });

  it("follows no file name out of Notes' folder", () => {
    const row = { type: 'public.data', account: '..', media: '..', file: 'test' };
    expect(attachmentFinder(() => row, dirname(import.meta.dirname))('id', '').path).to.equal(undefined);
  });
});
