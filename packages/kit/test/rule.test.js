import { expect } from 'chai';
import fc from 'fast-check';
import { toRrule } from '../src/eventkit/recurrence.ts';
import { checkStart, toRule } from '../src/eventkit/rule.ts';
import { Temporal } from '../src/zones.ts';

describe('recurrence rules', () => {
  const start = Temporal.ZonedDateTime.from('2041-03-15T09:00[America/New_York]');
  const stored = (recurrence, current) => toRrule(toRule(recurrence, start, current));

  it('reads an RRULE as people paste it', () => {
    expect(stored({ rrule: ' RRULE:freq=weekly; byday=mo,fr;wkst=SU;' })).to.equal('FREQ=WEEKLY;BYDAY=MO,FR');
    expect(stored({ rrule: 'FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=15' })).to.equal('FREQ=YEARLY;BYMONTH=3');
  });

  it("includes all of the last day, on the series' own clocks, and lets until win over count", () => {
    const expected = 'FREQ=WEEKLY;UNTIL=20410330T035959Z';
    expect([stored({ until: '2041-03-29', count: 9 }), stored({ rrule: 'FREQ=WEEKLY;UNTIL=20410329' })]).to.eql([
      expected,
      expected,
    ]);
  });

  it('changes only the named parts of a rule that is given no new pattern', () => {
    const current = toRule({ rrule: 'FREQ=MONTHLY;BYDAY=3FR;COUNT=4' }, start);
    expect(stored({ interval: 2 }, current)).to.equal('FREQ=MONTHLY;INTERVAL=2;BYDAY=3FR;COUNT=4');
    expect(stored({ freq: 'daily' }, current)).to.equal('FREQ=DAILY');
  });

  const unstorable = [
    'FREQ=HOURLY',
    'BYDAY=MO',
    'FREQ=DAILY;BYHOUR=9',
    'FREQ=DAILY;FREQ=WEEKLY',
    'FREQ=DAILY;INTERVAL=0',
    'FREQ=DAILY;COUNT=0',
    'FREQ=DAILY;COUNT=2;UNTIL=20410401',
    'FREQ=DAILY;UNTIL=20410231',
    'FREQ=DAILY;INTERVAL=2;BYDAY=MO',
    'FREQ=WEEKLY;BYDAY=2MO',
    'FREQ=WEEKLY;BYDAY=XX',
    'FREQ=WEEKLY;INTERVAL=2;BYDAY=SU,MO;WKST=SU',
    'FREQ=MONTHLY;BYDAY=6MO',
    'FREQ=MONTHLY;BYMONTH=3',
    'FREQ=MONTHLY;BYMONTHDAY=32',
    'FREQ=MONTHLY;BYSETPOS=1',
    'FREQ=YEARLY;BYMONTHDAY=1',
  ];
  it('refuses what EventKit would drop or raise on', () => {
    for (const rrule of unstorable)
      expect(() => stored({ rrule }), rrule)
        .to.throw()
        .with.property('code', 'invalid_params');
  });

  it('refuses a start that is off its rule or after its end', () => {
    const check = (rrule) => () => checkStart(toRule({ rrule }, start), start, 'start');
    expect(check('FREQ=MONTHLY;BYDAY=-1FR')).to.throw().with.property('fix').that.includes('2041-03-29');
    expect(check('FREQ=MONTHLY;BYDAY=MO;BYSETPOS=9')).to.throw('No day fits');
    expect(check('FREQ=DAILY;UNTIL=20410314')).to.throw('ends before');
  });

  it('refuses any text clearly, or stores a rule that reads back the same', () => {
    const value = fc.constantFrom('0', '1', '-1', '2,3', '400', 'MO', '-2TU,FR', '', 'x', '20410401T000000Z');
    const name = fc.constantFrom(
      'INTERVAL',
      'COUNT',
      'UNTIL',
      'BYDAY',
      'BYMONTH',
      'BYMONTHDAY',
      'BYWEEKNO',
      'BYYEARDAY',
      'BYSETPOS',
    );
    const parts = fc.array(
      fc.tuple(name, value).map((part) => part.join('=')),
      { maxLength: 2 },
    );
    const property = fc.property(fc.constantFrom('DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'), parts, (freq, rest) => {
      let rule;
      try {
        rule = toRule({ rrule: [`FREQ=${freq}`, ...rest].join(';') }, start);
        checkStart(rule, start, 'start');
      } catch (error) {
        expect(error.code, error.message).to.equal('invalid_params');
      }
      if (rule) expect(toRule({ rrule: toRrule(rule) }, start)).to.eql(rule);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
