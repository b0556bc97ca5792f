import { expect } from 'chai';
import { handleKey, phoneKey, samePhone } from '../src/phone.ts';

describe('phone numbers', () => {
  const spellings = {
    4155550123: [
      '+14155550123',
      '(415) 555-0123',
      '1-415-555-0123',
      '415.555.0123 x12',
      '\u202a+1 (415) 555‑0123\u202c',
    ],
    2079460123: ['+44 20 7946 0123', '020 7946 0123', '+44 (0)20 7946 0123', '0044 20 7946 0123', '011442079460123'],
    255501234: ['+39 02 5550 1234', '02 5550 1234', '０２ ５５５０ １２３４', 'tel:+390255501234'],
    1134960123: ['+44 113 496 0123', '0113 496 0123'],
  };
  for (const [key, texts] of Object.entries(spellings)) {
    it(`gives every spelling of ${texts[0]} one key`, () => {
      expect(texts.map(phoneKey)).to.eql(texts.map(() => key));
    });
  }

  it('gives no key to text that is no number', () => {
    for (const text of ['', '12', 'Room 101', '4155550123@example.com', '1'.repeat(100)]) {
      expect(phoneKey(text), text).to.equal(undefined);
    }
  });

  it('tells apart equal digits in two countries', () => {
    expect(samePhone('+44 20 7946 0123', '+1 207 946 0123')).to.equal(false);
    expect(samePhone('+44 20 7946 0123', '020 7946 0123')).to.equal(true);
  });

  it('keys an address by its lower case', () => {
    expect(handleKey(' Ada@Example.com')).to.equal('ada@example.com');
  });
});
