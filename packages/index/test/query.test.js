import { expect } from 'chai';
import fc from 'fast-check';
import { termText } from '../src/text/terms.ts';
import { startToy } from './support/start.js';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const RUNS = SECONDS
  ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: (SECONDS * 1000) / 2 }
  : { numRuns: 250, seed: 7 };

const SYNTAX = [
  '"',
  '-',
  '*',
  ' ',
  ' OR ',
  ' AND ',
  '(',
  '\\',
  "'",
  '+1 415 555 0123',
  '|',
  '@',
  '#',
  '[',
  'roof',
  '北京',
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...SYNTAX), fc.string({ unit: 'binary', maxLength: 3 }), fc.string()), {
    maxLength: 12,
  })
  .map((pieces) => pieces.join(''));

describe('any query text', function () {
  this.timeout(30_000 + SECONDS * 1000);
  let toy;
  const both = (suffix) => [
    { id: `home${suffix}`, body: 'roof 北京 +1 415 555 0123 a b c' },
    { id: `work${suffix}`, body: 'roof 北京 +1 415 555 0123 a b c', account: 'a-work', containers: ['f-desk'] },
  ];
  before(async () => {
    toy = await startToy(both('-sealed'));
    await toy.rebuild();
    toy.put([...both('-sealed'), ...both('-tail')]);
  });
  after(() => toy.close());

  it('is answered alike from a segment and the tail, within its filter, or is refused as invalid', () =>
    fc.assert(
      fc.asyncProperty(text, async (query) => {
        const answer = await toy.call('search', { query, account: 'Home' }).catch((error) => error);
        if (answer instanceof Error) return void expect(answer.code, answer.stack).to.equal('invalid_params');
        expect(
          answer.hits
            .map(({ id }) => id)
            .sort()
            .join(),
        ).to.be.oneOf(['', 'home-sealed,home-tail']);
        expect(answer.note ?? '').not.to.include('damaged');
      }),
      RUNS,
    ));

  it('becomes terms with one space on each side', () =>
    fc.assert(
      fc.property(text, (any) => void expect(termText(any)).to.match(/^ (?:\S{1,40} )*$/)),
      RUNS,
    ));
});
