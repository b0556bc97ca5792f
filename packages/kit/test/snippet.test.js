import { expect } from 'chai';
import fc from 'fast-check';
import { findFolded, snippet } from '../src/snippet.ts';

describe('snippets', () => {
  it('shows the match in its original spelling', () => {
    const text = `${'Füße und Maße. '.repeat(100)}Wir treffen uns in ZÜRICH am See. ${'Danach mehr. '.repeat(100)}`;
    expect(snippet(text, 'zurich')).to.match(/^….* in ZÜRICH am See\. .*…$/);
    expect(snippet(text, 'zurich').length).to.be.at.most(202);
  });

  it('gives a short text whole, on one line', () => {
    expect(snippet('One\n\n  two\tthree', 'three')).to.equal('One two three');
  });

  it('gives the beginning where nothing matches', () => {
    expect(snippet('alpha beta gamma delta', 'omega', 12)).to.equal('alpha beta…');
  });

  it('finds the match behind any text that folding lengthens or shortens', () => {
    const piece = fc.constantFrom('ß', 'é', 'e\u0301', 'ﬃ', '한', '😀', '\u00ad', 'a', ' ', '東');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 400, size: 'max' }), (pieces) => {
        const before = `${pieces.join('')} `;
        const text = `${before}Needle${pieces.join('')}`;
        expect(findFolded(text, 'needle')).to.equal(before.length);
        expect(snippet(text, 'needle')).to.include('Needle');
        expect(snippet(text, 'needle').isWellFormed()).to.equal(true);
      }),
      { seed: 1 },
    );
  });
});
