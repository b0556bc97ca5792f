// FUZZ_SECONDS makes each test run that long, and FUZZ_SEED starts it elsewhere.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { build, buildBinary } from 'plist';
import { archive, part } from '../../sandbox/src/messages/typedstream.ts';
import { Random } from '../../sandbox/src/random.ts';
import { AttributedBody } from '../src/formats/attributed-body.ts';
import { readEditRecord } from '../src/formats/edit-record.ts';
import { TypedStream } from '../src/formats/typedstream.ts';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const { error, warn } = console;
const TELLING_BYTES = [
  0,
  0x7f,
  0x80,
  0x81,
  0x82,
  0x83,
  0x84,
  0x85,
  0x86,
  0x87,
  0x92,
  0x93,
  0xff,
  ...Buffer.from('@[]{}*#9'),
];

function realFiles(folder, extension) {
  if (!process.env.BITE_TEST_DATA) return [];
  const path = join(process.env.BITE_TEST_DATA, 'samples', folder);
  return readdirSync(path)
    .filter((name) => name.endsWith(extension))
    .map((name) => readFileSync(join(path, name)));
}

function mutate(original, random) {
  let bytes = Buffer.from(original);
  for (let changes = random.int(1, 4); changes > 0; changes--) {
    const at = random.int(0, bytes.length);
    const [head, tail, span] = [bytes.subarray(0, at), bytes.subarray(at), random.int(1, 40)];
    const pieces = random.pick([
      () => [head, Buffer.of(random.int(0, 255)), tail.subarray(1)],
      () => [head, Buffer.of(random.pick(TELLING_BYTES)), tail.subarray(1)],
      () => [head, Buffer.of(0x82, 0xff, 0xff, 0xff, 0x7f), tail.subarray(1)],
      () => [head, tail.subarray(span)],
      () => [head, ...Array(random.int(1, 200)).fill(tail.subarray(0, span)), tail],
      () => [head],
    ])();
    bytes = Buffer.concat(pieces);
  }
  return bytes;
}

function survives(test, quickRounds, originals, read) {
  test.timeout(30_000 + SECONDS * 1000);
  const random = new Random(SEED);
  const deadline = Date.now() + SECONDS * 1000;
  const outcomes = new Set();
  for (let round = 0; round < quickRounds || Date.now() < deadline; round++) {
    const bytes = mutate(random.pick(originals), random);
    try {
      read(bytes);
      outcomes.add('read');
    } catch (cause) {
      if (!['damaged', 'too_large'].includes(cause.code)) throw new Error(`on ${bytes.toString('hex')}`, { cause });
      outcomes.add('refused');
    }
  }
  expect([...outcomes]).to.have.members(['read', 'refused']);
}

describe('damaged Messages data', () => {
  // The XML parser reports each fault on the console before it throws.
  before(() => {
    for (const level of ['error', 'warn']) console[level] = () => {};
  });
  after(() => Object.assign(console, { error, warn }));

  const voice = archive([part(0, '\ufffc', { IMAudioTranscription: 'spoken' }), part(1, 'Grüße 😀'.repeat(20))]);

  it('gives text or a clear error for a mutated body', function () {
    survives(this, 2500, [voice, archive([part(0, 'hi')]), ...realFiles('crabstep', '.bin')], (bytes) => {
      const { text, parts, transcript } = new AttributedBody(bytes);
      expect(parts.map((piece) => piece.text).join('')).to.equal(text);
      expect(Math.max(text.length, transcript?.length ?? 0)).to.be.at.most(bytes.length);
      // The body hides what goes wrong in its runs, so the stream is read whole too.
      new TypedStream(bytes).group();
    });
  });

  it('gives a history or a clear error for a mutated edit record', function () {
    const record = { otr: { 0: {}, 1: {} }, rp: [1], ec: { 0: [{ d: 1.5, t: voice }] } };
    const originals = [
      buildBinary(record),
      Buffer.from(build(record)),
      ...realFiles('imessage-exporter/message_summary_info', '.plist'),
    ];
    survives(this, 500, originals, (bytes) => {
      for (const { versions } of readEditRecord(bytes)) {
        for (const { text } of versions) expect(text.length).to.be.at.most(bytes.length);
      }
    });
  });
});
