import { expect } from 'chai';
import fc from 'fast-check';
import { gaps } from '../src/intervals.ts';

describe('free time', () => {
  it('is exactly the moments that nothing covers, in as few periods as can be', () => {
    const interval = fc.tuple(fc.nat(40), fc.nat(10)).map(([start, length]) => ({ start, end: start + length }));
    const covers = (intervals, moment) => intervals.some(({ start, end }) => start <= moment && moment < end);
    const property = fc.property(fc.array(interval), interval, (busy, range) => {
      const free = gaps(busy, range);
      for (let moment = 0; moment < 50; moment++) {
        expect(covers(free, moment)).to.equal(covers([range], moment) && !covers(busy, moment));
      }
      expect(free.every(({ start }, at) => at === 0 || start > free[at - 1].end)).to.equal(true);
    });
    fc.assert(property, { seed: 1 });
  });
});
