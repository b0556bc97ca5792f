import { expect } from 'chai';
import { dispatcher, ifPresent, ScriptError } from '../src/osa/dispatch.ts';

const raise = (thrown) => {
  throw thrown;
};
const appleError = (errorNumber) => Object.assign(new Error('Fehler'), { errorNumber });

describe("a script's dispatch", () => {
  const dispatch = dispatcher({
    echo: (params) => params,
    nothing() {},
    refuse: () => raise(new ScriptError('conflict', 'It has changed.')),
    find: ({ number }) => ({ found: ifPresent(() => raise(appleError(number))) ?? 'none' }),
  });
  const call = (method, params) => JSON.parse(dispatch(JSON.stringify({ method, params })));

  it('answers with a result, also for a handler that gives none', () => {
    expect([call('echo', { a: '"' }), call('nothing')]).to.eql([{ result: { a: '"' } }, { result: {} }]);
  });

  it('answers with the code or the number of what was thrown', () => {
    expect(call('refuse').error).to.eql({ code: 'conflict', message: 'It has changed.' });
    expect(call('toString').error.code).to.equal('internal');
  });

  it('takes only a missing object for an absent one', () => {
    expect(call('find', { number: -1728 }).result).to.eql({ found: 'none' });
    expect(call('find', { number: -1743 }).error).to.eql({ number: -1743, message: 'Fehler' });
  });
});
