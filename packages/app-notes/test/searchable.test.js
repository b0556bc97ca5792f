import { fold } from '@bite/kit/fold';
import { expect } from 'chai';
import fc from 'fast-check';
import { Searchable, Term } from '../src/searchable.ts';

describe("a note's searchable text", () => {
  it('has exactly the terms that a plain scan finds', () => {
    const text = (maxLength) =>
      fc.string({ unit: fc.constantFrom('a', 'b', ' ', 'É', '東', '😀'), maxLength, size: 'max' });
    fc.assert(
      fc.property(
        text(300),
        fc.array(text(10), { minLength: 20 }),
        fc.nat(300),
        fc.nat(14),
        (body, others, at, length) => {
          const searchable = new Searchable(body);
          for (const term of [...others.map(fold), fold(body).slice(at, at + length)]) {
            expect(searchable.has(new Term(term))).to.equal(fold(body).includes(term));
          }
        },
      ),
      { seed: 3 },
    );
  });
});
