import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { buildBinary } from 'plist';
import { archive, part } from '../../sandbox/src/messages/typedstream.ts';
import { AttributedBody } from '../src/formats/attributed-body.ts';
import { contentReader } from '../src/formats/content.ts';
import { readEditRecord } from '../src/formats/edit-record.ts';
import { TypedStream } from '../src/formats/typedstream.ts';
import { testData } from './support.js';

const body = (...texts) => archive(texts.map((text, index) => part(index, text)));
const stream = (...pieces) =>
  Buffer.concat(['\x04\x0bstreamtyped\x81\xe8\x03', ...pieces].map((piece) => Buffer.from(piece, 'latin1')));
const typed = (encoding, ...values) => stream('\x84', [encoding.length], encoding, ...values);

async function contentOf(stored) {
  const row = { text: null, body: null, edits: null, ...stored };
  return (await contentReader([row]))(row);
}

function samplesOf(test, project) {
  const expected = JSON.parse(readFileSync(testData(test, 'samples', project, 'expected.json'), 'utf8'));
  return Object.entries(expected).map(([name, facts]) => ({
    name,
    ...facts,
    bytes: readFileSync(testData(test, 'samples', project, name)),
  }));
}

describe('message bodies', () => {
  it('gives the text, the runs and the plain attributes of real bodies', function () {
    const samples = samplesOf(this, 'crabstep');
    expect(samples).to.not.be.empty;
    for (const { name, bytes, asserted, derived } of samples) {
      const { text, runs } = new AttributedBody(bytes);
      expect(text, name).to.equal(asserted.text);
      expect(
        runs.map(({ length }) => length),
        name,
      ).to.deep.equal(derived.runs.map((run) => run.utf16_length));
      for (const [at, { attributes }] of derived.runs.entries()) {
        expect([...runs[at].attributes.keys()], name).to.have.members(Object.keys(attributes));
        for (const [key, value] of Object.entries(attributes)) {
          const read = runs[at].attributes.get(key);
          if (typeof read !== 'object') expect(read, `${name} ${key}`).to.equal(value);
        }
      }
    }
  });

  it('reads a real link, and the start of a real body whose length is wrong', function () {
    const samples = samplesOf(this, 'imessage-exporter').filter(({ name }) => name.startsWith('typedstream/'));
    expect(samples).to.not.be.empty;
    for (const { name, bytes, asserted, derived } of samples) {
      expect(new AttributedBody(bytes).text.trim(), name).to.equal(derived?.text ?? asserted.text_starts_with);
    }
  });

  it("takes a real voice message's transcript for its text", async function () {
    const bytes = readFileSync(testData(this, 'samples/crabstep/Transcription.bin'));
    expect(await contentOf({ body: bytes })).to.deep.equal({ text: 'This is a test', transcribed: true });
  });

  it('reads texts of every length at which the length is written another way', () => {
    for (const length of [0, 1, 31, 32, 33, 126, 127, 128, 129, 145, 146, 255, 256, 257, 32_767, 32_768, 70_000]) {
      for (const text of ['a'.repeat(length), '語😀'.repeat(length)]) {
        expect(new AttributedBody(body(text)).text === text, `${length}`).to.be.true;
      }
    }
  });

  it('follows references past the ones that fit in a byte', () => {
    const runs = Array.from({ length: 300 }, (_, index) => ({
      text: 'x',
      attributes: { name: index < 290 ? 'a' : index },
    }));
    expect(new AttributedBody(archive(runs)).runs.at(-1).attributes.get('name')).to.equal(299);
  });

  it('reads structs, arrays, floats, selectors and wide integers', () => {
    const half = Buffer.alloc(8);
    half.writeDoubleLE(0.5);
    const bytes = typed(
      '{Range=QQ}[2s]dfcCS:q',
      '\x01\xff',
      '\x81\x00\x80\x05',
      '\x83',
      half,
      '\x03',
      '\x84\x84',
      '\x81\xff\xff',
      '\x84\x02go',
      '\x87\0\0\0\0\x01\0\0\0',
    );
    expect(new TypedStream(bytes).group()).to.deep.equal([
      [1, 255],
      [-32_768, 5],
      0.5,
      3,
      -124,
      132,
      65_535,
      'go',
      2 ** 32,
    ]);
  });

  it('keeps the text when the runs are damaged', () => {
    const read = new AttributedBody(body('still here', 'and here').subarray(0, -30));
    expect(read.parts).to.deep.equal([{ index: 0, text: 'still hereand here' }]);
  });

  it('gives what is left of a body that is cut off in its text, and says so', async () => {
    const bytes = body('cut off here');
    const content = await contentOf({ body: bytes.subarray(0, bytes.indexOf(' here')) });
    expect(content).to.deep.equal({ text: 'cut off', damaged: true });
  });

  it('falls back to the text column, and says so, when the body is damaged', async () => {
    expect(await contentOf({ text: 'plain', body: Buffer.from('nonsense') })).to.deep.equal({
      text: 'plain',
      damaged: true,
    });
  });

  it('puts the texts between attachments on lines of their own', async () => {
    expect(await contentOf({ body: body('\ufffc', 'one ', '\ufffc', 'two') })).to.deep.equal({ text: 'one\ntwo' });
  });

  it('refuses bodies past the limits of size, nesting and count', () => {
    expect(() => new AttributedBody(Buffer.alloc(9 * 2 ** 20))).to.throw(/limit of \d+ bytes/);
    const nested = typed('@', '\x84\x84\x84\x01A\0\x85', '\x92\x84\x93'.repeat(100));
    expect(() => new TypedStream(nested).group()).to.throw(/levels of nesting/);
    expect(() => new TypedStream(typed('[999999999i]', '\0'.repeat(300_000))).group()).to.throw(/limit of \d+ values/);
    expect(() => new TypedStream(typed('[999999999[0c]]')).group()).to.throw(/limit of \d+ values/);
    expect(() => new TypedStream(typed('[999999999c]')).group()).to.throw(/cut short/);
  });
});

describe('edit records', () => {
  const versions = (...texts) => texts.map((text, d) => ({ d, t: body(text) }));
  const record = (parts, changes) =>
    buildBinary({ otr: Object.fromEntries(Array.from({ length: parts }, (_, at) => [at, {}])), ...changes });

  it('gives the history of each part of real records, binary and XML', function () {
    const samples = samplesOf(this, 'imessage-exporter').filter(({ name }) => name.endsWith('.plist'));
    expect(samples).to.not.be.empty;
    for (const { name, bytes, asserted } of samples) {
      const parts = readEditRecord(bytes).map(({ status, versions }) => ({
        status,
        history: versions.map(({ seconds, text }) => ({ seconds_since_2001: Math.floor(seconds), text })),
      }));
      expect(parts, name).to.deep.equal(asserted.parts);
    }
  });

  it('shows what is left of a real message with one part unsent', async function () {
    const content = await contentOf({
      body: readFileSync(testData(this, 'samples/crabstep/MultiPartWithDeleted.bin')),
      edits: readFileSync(testData(this, 'samples/imessage-exporter/message_summary_info/MultiPartOneDeleted.plist')),
    });
    expect(content).to.deep.equal({
      text: 'From arbitrary byte stream:\nTo native Rust data structures:',
      unsent: 'part',
    });
  });

  it('gives the newest wording whether the body is current, stale or missing', async () => {
    const edits = record(1, { ec: { 0: versions('first', 'second', 'third') } });
    for (const stored of [{ body: body('third') }, { body: body('first') }, { text: 'first' }, {}]) {
      expect(await contentOf({ ...stored, edits })).to.deep.equal({ text: 'third', edited: true });
    }
  });

  it('never gives unsent words, even where the row still has them', async () => {
    expect(await contentOf({ text: 'oops', body: body('oops'), edits: record(1, { rp: [0] }) })).to.deep.equal({
      text: '',
      unsent: 'all',
    });
    expect(await contentOf({ body: body('a', 'oops', 'c'), edits: record(3, { rp: [1] }) })).to.deep.equal({
      text: 'a\nc',
      unsent: 'part',
    });
  });

  it('keeps the other parts when Messages has already dropped the unsent one', async () => {
    expect((await contentOf({ body: body('a', 'c'), edits: record(3, { rp: [1] }) })).text).to.equal('a\nc');
  });

  it('keeps the body, and says so, when the record is damaged', async () => {
    expect(await contentOf({ body: body('hello'), edits: Buffer.from('bplist00') })).to.deep.equal({
      text: 'hello',
      damaged: true,
    });
  });

  it('refuses a record past the size limit', () => {
    expect(() => readEditRecord(Buffer.alloc(2 ** 21))).to.throw(/limit of \d+ bytes/);
  });
});
