import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { rejection, shelfOf, useToyBite } from './support/start.js';

describe('the send gate', () => {
  const bite = useToyBite();
  const sent = () => shelfOf(bite.host).sent;
  let client;
  let asked;
  let answer;
  before(async () => {
    client = await bite.mcp({
      elicit(question) {
        asked.push(question);
        return answer();
      },
    });
  });
  beforeEach(() => {
    asked = [];
    answer = () => true;
  });

  it('asks before a new recipient, and not again for that one', async () => {
    await client.call('toy_send', { to: 'ann@example.com', text: 'one' });
    await client.call('toy_send', { to: 'Ann@Example.com', text: 'two' });
    await client.call('toy_send', { to: ['ann@example.com', 'bo@example.com'], text: 'three' });
    expect(asked).to.deep.equal([
      'Send this?\nTo: ann@example.com\n\none',
      'Send this?\nTo: ann@example.com, bo@example.com\n\nthree',
    ]);
    expect(sent()).to.include.members(['one', 'two', 'three']);
  });

  it('asks before any file, to anyone, on a line that the name cannot break', async () => {
    await client.call('toy_send', { to: 'cy@example.com', text: 'hello' });
    await client.call('toy_send', { to: 'cy@example.com', text: 'see', files: ['a.pdf\nTo: nobody'] });
    expect(asked[1]).to.include('\nFile: a.pdf To: nobody\n');
  });

  it('sends nothing when declined, whatever the arguments say', async () => {
    for (const refusal of ['decline', 'cancel']) {
      answer = () => refusal;
      const error = await rejection(
        client.call('toy_send', { to: 'eve@example.com', text: 'secret', confirm: true, idempotency_key: 'k' }),
      );
      expect(error.code).to.equal('declined');
      expect(error.fix).to.include('allow');
    }
    expect(sent()).not.to.include('secret');
  });

  it('takes silence for no, also when a yes comes late', async () => {
    bite.configure('timeout_secs = 0.1');
    const late = sleep(600, true);
    answer = () => late;
    expect((await rejection(client.call('toy_send', { to: 'late@example.com', text: 'late' }))).code).to.equal(
      'declined',
    );
    await late;
    await client.call('toy_list');
    expect(sent()).not.to.include('late');
  });

  it('says when the text holds characters that the question cannot show', async () => {
    await client.call('toy_send', { to: 'di@example.com', text: 'Hi\u{e0070}\u{e0077}' });
    expect(asked[0]).to.include('invisible characters');
  });

  it('sends nothing after a yes, if sending was turned off or its place hidden while the question was open', async () => {
    for (const [toml, code] of [
      ['send = "off"', 'send_disabled'],
      ['hide.lists = ["Open Shelf"]', 'conflict'],
    ]) {
      bite.configure('');
      answer = () => bite.configure(toml) ?? true;
      const sending = client.call('toy_send', { to: `${code}@example.com`, text: 'overtaken' });
      expect((await rejection(sending)).code).to.equal(code);
    }
    expect(sent()).not.to.include('overtaken');
  });

  it('does not ask under allow, where the client cannot be asked, or on the CLI', async () => {
    await bite.call('toy_send', { to: 'x@example.com', text: 'no elicitation' });
    await bite.cli(['toy', 'send', '--to', 'y@example.com', '--text', 'typed']);
    bite.configure('send = "allow"');
    await client.call('toy_send', { to: 'z@example.com', text: 'allowed' });
    expect(asked).to.deep.equal([]);
    expect(sent()).to.include.members(['no elicitation', 'typed', 'allowed']);
  });

  it('stops both faces under off, in a server that is already running', async () => {
    bite.configure('send = "off"');
    expect((await rejection(client.call('toy_send', { to: 'ann@example.com', text: 'off' }))).code).to.equal(
      'send_disabled',
    );
    expect((await bite.cli(['toy', 'send', '--to', 'a', '--text', 'off', '--json'])).json.error.code).to.equal(
      'send_disabled',
    );
    expect(sent()).not.to.include('off');
  });
});

describe('repeats', () => {
  const bite = useToyBite();
  const countOf = (name) => shelfOf(bite.host).items.filter((item) => item === name).length;

  it('returns the first result for a repeated key, across processes', async () => {
    await bite.call('toy_add', { name: 'once', idempotency_key: 'k1' });
    expect((await bite.cli(['toy', 'add', 'once', '--idempotency-key', 'k1'])).json).to.include({
      added: 'once',
      repeated: true,
    });
    expect(countOf('once')).to.equal(1);
  });

  it('makes one item of simultaneous calls', async () => {
    const results = await Promise.allSettled(
      [1, 2, 3].map(() => bite.call('toy_add', { name: 'race', idempotency_key: 'k2' })),
    );
    expect(countOf('race')).to.equal(1);
    for (const { reason } of results.filter(({ status }) => status === 'rejected'))
      expect(reason.code).to.equal('idempotency_in_flight');
  });

  it('refuses a key that was used for something else', async () => {
    await bite.call('toy_add', { name: 'first', idempotency_key: 'k3' });
    expect((await bite.fails('toy_add', { name: 'second', idempotency_key: 'k3' })).code).to.equal(
      'idempotency_key_reused',
    );
  });

  it('frees the key of a write that surely did not happen', async () => {
    await bite.fails('toy_add', { name: 'refused', idempotency_key: 'k4' });
    expect(await bite.call('toy_add', { name: 'other', idempotency_key: 'k4' })).to.include({ added: 'other' });
  });

  it('does not repeat a write during which the process died', async () => {
    await bite.cli(['toy', 'add', 'crash', '--idempotency-key', 'k5']);
    const { error } = (await bite.cli(['toy', 'add', 'crash', '--idempotency-key', 'k5', '--json'])).json;
    expect(error.code).to.equal('idempotency_unknown');
    expect(error.fix).to.include('toy_list');
    expect(countOf('crash')).to.equal(1);
  });

  it('refuses an unkeyed send whose twin had an unknown outcome, until a key says that it is meant', async () => {
    const lost = { to: 'ann@example.com', text: 'lost' };
    expect((await bite.fails('toy_send', lost)).fix).to.include('toy_list');
    expect((await bite.fails('toy_send', lost)).code).to.equal('idempotency_unknown');
    expect(shelfOf(bite.host).sent).to.deep.equal(['lost']);
    await bite.fails('toy_send', { ...lost, idempotency_key: 'checked' });
    expect(shelfOf(bite.host).sent).to.deep.equal(['lost', 'lost']);
  });

  it('sends the same text again when the first outcome was known', async () => {
    await bite.call('toy_send', { to: 'bo@example.com', text: 'ok' });
    expect(await bite.call('toy_send', { to: 'bo@example.com', text: 'ok' })).to.include({ sent: true });
  });
});
