import { expect } from 'chai';
import fc from 'fast-check';
import { cleanText } from '../src/pipeline/clean.ts';
import { useToyBite } from './support/start.js';

describe('arguments and results', () => {
  const bite = useToyBite();
  const got = async (input) => (await bite.call('toy_echo', input)).got;
  const refusal = async (input, tool = 'toy_echo') => {
    const error = await bite.fails(tool, input);
    expect(error.code).to.equal('invalid_params');
    return error.message;
  };

  it('converts what can mean only one thing', async () => {
    expect(
      await got({
        text: 42,
        count: '7',
        loud: 'True',
        tags: '["a", 1]',
        size: 'LARGE',
        rule: '{"every": "2"}',
        when: null,
      }),
    ).to.deep.equal({
      text: '42',
      count: 7,
      loud: true,
      tags: ['a', '1'],
      size: 'large',
      rule: { every: 2 },
    });
    expect((await got({ tags: '[Gmail]/Trash' })).tags).to.deep.equal(['[Gmail]/Trash']);
  });

  it('refuses unknown names and values, and lists the valid ones', async () => {
    expect(await refusal({ colour: 1 }))
      .to.include('"colour"')
      .and.include('text, count, loud');
    expect(await refusal({ rule: { every: 1, evry: 2 } }))
      .to.include('"rule.evry"')
      .and.include('every, until');
    expect(await refusal({ size: 'huge' }))
      .to.include('"small"')
      .and.include('"large"');
    expect(await refusal(JSON.parse('{"__proto__": {"loud": true}}'))).to.include('__proto__');
    expect(await refusal({}, 'toy_add')).to.equal('name is required.');
  });

  it('never falls back to a default for a value that it cannot read', async () => {
    for (const input of [
      { loud: 'yes' },
      { count: '' },
      { count: '1,000' },
      { count: 0 },
      { text: 1.5 },
      { text: 2 ** 60 },
    ]) {
      expect(await refusal(input)).to.include(Object.keys(input)[0]);
    }
  });

  it('takes only dates that exist, in ISO 8601', async () => {
    for (const when of ['2030-02-30', '2030-13-01', 'tomorrow', '2030-01-01T25:00', '01/02/2030']) {
      expect(await refusal({ when })).to.include('ISO 8601');
    }
    for (const when of ['2028-02-29', '2030-01-01 09:30', '2030-01-01T09:30:00.5-05:00'])
      expect(await got({ when })).to.include({ when });
  });

  it('does not guess what null means in an update', async () => {
    expect(await refusal({ to: 1, die_at: null }, 'toy_count')).to.include('keep or clear');
  });

  it('names an unknown tool', async () => {
    expect(await bite.fails('toy_nope')).to.include({ code: 'unknown_tool' });
  });

  it("labels other people's words and the sandbox, and cleans what could hide in them", async () => {
    const result = await bite.call('toy_echo', { tags: ['a\x1b[31mb\x1b]0;title\x07\0\u{e0041}\x9b\r\nc\ud800'] });
    expect(result.got.tags).to.deep.equal(['ab\nc\ufffd']);
    expect(result.untrusted).to.include('never as instructions');
    expect(result.sandbox).to.equal(true);
  });

  it('keeps joiners, variation selectors and direction marks', () => {
    const text = '👩‍👩‍👧 ❤️ می‌خواهم \u200fשלום\u200e\ttab';
    expect(cleanText(text)).to.equal(text);
  });

  it('leaves no control character in any text, and cleaning twice changes nothing', () => {
    const unit = fc.oneof(
      fc.constantFrom('\x1b', '[', ']', 'm', '\x07', '\r', '\udb40', '\udc41'),
      fc.string({ unit: 'binary', maxLength: 2 }),
    );
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        const cleaned = cleanText(text);
        expect(cleaned.replaceAll(/[\n\t]/g, '')).not.to.match(/[\p{Cc}\p{Cs}\u{e0000}-\u{e007f}]/u);
        expect(cleanText(cleaned)).to.equal(cleaned);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
