import { expect } from 'chai';
import fc from 'fast-check';
import { readRelaxedDate } from '../src/cli/relaxed-date.ts';

const WEDNESDAY = new Date(2030, 4, 15, 14, 10);
const read = (text) => readRelaxedDate(text, WEDNESDAY);

describe('relaxed dates', () => {
  const readings = {
    'tomorrow 12:30': '2030-05-16T12:30:00',
    'tomorrow 3 pm': '2030-05-16T15:00:00',
    'Tomorrow  3PM': '2030-05-16T15:00:00',
    'tomorrow 12am': '2030-05-16T00:00:00',
    'today 9am': '2030-05-15T09:00:00',
    'today 9.30am': '2030-05-15T09:30:00',
    'today 0900': '2030-05-15T09:00:00',
    'today 9:30\u202fPM': '2030-05-15T21:30:00',
    'yesterday 15:00': '2030-05-14T15:00:00',
    'tomorrow noon': '2030-05-16T12:00:00',
    tonight: '2030-05-15T20:00:00',
    'tonight 9:30': '2030-05-15T21:30:00',
    'tonight 11pm': '2030-05-15T23:00:00',
    today: '2030-05-15',
    friday: '2030-05-17',
    'mon 8am': '2030-05-20T08:00:00',
    wednesday: '2030-05-22',
    'wednesday 5pm': '2030-05-22T17:00:00',
    'last friday': '2030-05-10',
    'in 3 days': '2030-05-18T14:10:00',
    'in 1w': '2030-05-22T14:10:00',
    '2 weeks ago': '2030-05-01',
    '17 May 2031': '2031-05-17',
    '5/17/2031': '2031-05-17',
    '17.5.2031': '2031-05-17',
    '2030-05-17 3pm': '2030-05-17T15:00:00',
    ' 2030-05-17 14:30 ': '2030-05-17 14:30',
  };
  for (const [text, iso] of Object.entries(readings)) it(`reads "${text}"`, () => expect(read(text)).to.equal(iso));

  it('counts minutes and hours from now', () => {
    const minutes = { 'in 5 minutes': 5, 'in 5m': 5, 'in 90 min': 90, 'in 2h': 120, 'in 1 hour': 60, now: 0 };
    for (const [text, count] of Object.entries(minutes))
      expect(Date.parse(read(text)) - WEDNESDAY, text).to.equal(count * 60_000);
  });

  const refused = [
    'tomorrow teatime',
    'tomorrow 25:00',
    'tomorrow 3',
    'tomorrow at 3',
    'friday or monday',
    '1/2/2031',
    '03.04.2031',
    '2030-02-30',
    '2030-13-05',
    '9am-5pm',
    'soon',
    '',
    'x'.repeat(5000),
    'monday 17 May 2030',
    'tonight 1am',
  ];
  for (const text of refused)
    it(`refuses "${text.slice(0, 20)}"`, () =>
      expect(() => read(text))
        .to.throw()
        .with.property('code', 'invalid_params'));

  it('reads any clock the same in 12 and in 24 hours', () => {
    fc.assert(
      fc.property(fc.nat(23), fc.nat(59), fc.constantFrom('', ' '), (hour, minute, gap) => {
        const [hh, mm] = [hour, minute].map((part) => String(part).padStart(2, '0'));
        const expected = `2030-05-16T${hh}:${mm}:00`;
        expect(read(`tomorrow ${hh}:${mm}`)).to.equal(expected);
        expect(read(`tomorrow ${hour % 12 || 12}:${mm}${gap}${hour < 12 ? 'am' : 'pm'}`)).to.equal(expected);
      }),
      { seed: 1 },
    );
  });
});
