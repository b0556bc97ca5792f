import { makeTable, tableToIPC } from 'apache-arrow';
import { expect } from 'chai';
import fc from 'fast-check';
import { readScoredRows } from '../src/segments/scored-rows.ts';

const fileOf = (columns) => Buffer.from(tableToIPC(makeTable(columns), 'file'));

describe('reading scored rows', () => {
  it('reads back whatever Arrow writes', () => {
    const row = fc.tuple(fc.float({ noNaN: true }), fc.nat(), fc.nat());
    fc.assert(
      fc.property(fc.array(row, { minLength: 1, maxLength: 300 }), (rows) => {
        const _score = Float32Array.from(rows, ([score]) => score);
        const _rowid = BigUint64Array.from(rows, ([, place, fragment]) => (BigInt(fragment) << 32n) + BigInt(place));
        const { scores, ids } = readScoredRows(fileOf({ _score, _rowid }));
        expect([...scores]).to.deep.equal([..._score]);
        expect([...ids]).to.deep.equal(rows.flatMap(([, place, fragment]) => [place, fragment]));
      }),
      { seed: 3 },
    );
  });

  it('refuses the columns in another order', () => {
    const file = fileOf({ _rowid: new BigUint64Array(9), _score: new Float32Array(9) });
    expect(() => readScoredRows(file)).to.throw('other columns');
  });
});
