import { ACCOUNTS } from '@bite/sandbox/mail';
import { expect } from 'chai';
import fc from 'fast-check';
import { startMail } from './support/sandbox.js';

const yes = { confirm: true };

describe('marking, moving and deleting mail', () => {
  let mail;
  before(async () => {
    mail = await startMail();
  });
  after(() => mail.close());
  afterEach(() => mail.configure(''));

  const get = async (id) => (await mail.call('mail_message_get', { id })).message;

  it("files each of several messages in its own account's mailbox, and gives the new ids", async () => {
    const ids = [];
    for (const account of ['personal', 'gmail', 'work']) ids.push((await mail.receive({ account })).id);
    const request = { ids: [...ids, '99999'], to_mailbox: 'archive' };
    expect(await mail.call('mail_move', request)).to.deep.include({ would_move: ids, confirm_required: true });
    const { moved, count, results } = await mail.call('mail_move', { ...request, ...yes });
    expect({ moved, count, last: results.at(-1).ok }).to.eql({ moved: false, count: 3, last: false });
    const now = await Promise.all(results.slice(0, 3).map(({ new_id }) => get(new_id)));
    expect(now.map(({ mailbox }) => mailbox)).to.eql(['Archive', '[Gmail]/All Mail', 'Archiv']);
  });

  it('files Gmail under a label without trashing it or taking its other labels', async () => {
    const { id } = await mail.receive({ account: 'gmail', labels: ['Receipts'] });
    const { new_id } = await mail.call('mail_move', { id, to_mailbox: 'Travel', ...yes });
    const { mailbox, labels } = await get(new_id);
    expect([mailbox, ...labels]).to.have.members(['Receipts', 'Travel']);
    expect((await mail.fails('mail_move', { id, to_mailbox: 'archive' })).message).to.contain('already in');
  });

  it('deletes only the copy that was named', async () => {
    const copy = { messageId: 'twice@example.com', subject: 'Twice' };
    const [first, second] = [await mail.receive(copy), await mail.receive({ ...copy, mailbox: 'Family' })];
    expect((await mail.call('mail_delete', { id: second.id })).would_delete).to.include({ mailbox: 'Family' });
    expect(await mail.call('mail_delete', { id: second.id, ...yes })).to.include({ mailbox: 'Deleted Messages' });
    expect(await get(first.id)).to.include({ mailbox: 'INBOX' });
  });

  it('leaves alone a message whose row has gone to another since the preview', async () => {
    const { id } = await mail.receive({ subject: 'Before' });
    await mail.call('mail_delete', { id });
    mail.store.run('UPDATE messages SET date_received = date_received - 60 WHERE ROWID = ?', Number.parseInt(id, 10));
    const before = mail.state();
    expect(await mail.fails('mail_delete', { id, ...yes })).to.include({ code: 'conflict' });
    expect(mail.state()).to.eql(before);
  });

  it('does not report a change that Mail ignored', async () => {
    const { id } = await mail.receive();
    await mail.withQuirk('ignores-changes', async () => {
      expect((await mail.fails('mail_move', { id, to_mailbox: 'archive', ...yes })).message).to.contain(
        'does not show',
      );
      expect((await mail.fails('mail_mark', { id, read: true })).message).to.contain('does not show');
      const onGmail = { id: (await mail.one({ account: 'Gmail', mailbox: 'inbox' })).id, to_mailbox: 'Travel', ...yes };
      expect((await mail.fails('mail_move', onGmail)).message).to.contain('kept the old one');
    });
  });

  it('refuses what it cannot do, and says why', async () => {
    const { id } = await mail.receive();
    const trashed = await mail.one({ mailbox: 'trash' });
    const refusals = [
      ['mail_mark', { id }, 'Say what to set'],
      ['mail_mark', { read: true }, 'id or ids'],
      ['mail_mark', { id: '12.5', read: true }, 'not a message id'],
      ['mail_mark', { id, account: 'Gmail', read: true }, 'No message has'],
      ['mail_move', { id, to_mailbox: 'Receipts' }, 'Known mailboxes'],
      ['mail_delete', { id: trashed.id }, 'for good'],
      ['mail_mailbox_create', { name: 'A' }, 'Which account'],
      ['mail_mailbox_create', { name: 'A//B', account: 'iCloud' }, 'Each part'],
    ];
    for (const [tool, input, words] of refusals) expect((await mail.fails(tool, input)).message).to.contain(words);
  });

  it('can neither reach nor fill a hidden mailbox', async () => {
    const [secret, open] = [await mail.one({ mailbox: 'Clinic' }), await mail.receive()];
    mail.configure('hide.mailboxes = ["Clinic"]');
    expect(await mail.fails('mail_mark', { id: secret.id, read: true })).to.include({ code: 'not_found' });
    expect(await mail.fails('mail_move', { id: open.id, to_mailbox: 'Clinic' })).to.include({ code: 'not_found' });
  });

  it('makes a mailbox once, whatever its name holds', async () => {
    const name = `Q&A/"it's" \\ 100%`;
    expect(await mail.call('mail_mailbox_create', { name, account: 'Gmail' })).to.include({ created: true });
    expect(await mail.call('mail_mailbox_create', { name, account: 'Gmail' })).to.include({ created: false });
    const { id } = await mail.receive({ account: 'gmail' });
    expect(await mail.call('mail_move', { id, to_mailbox: name, ...yes })).to.include({ mailbox: name });
  });

  describe('undo', () => {
    it('refuses where the message has changed since', async () => {
      const { id } = await mail.receive();
      const { new_id } = await mail.call('mail_move', { id, to_mailbox: 'Family', ...yes });
      const [family, house] = ['Family', 'House'].map((path) => mail.store.mailbox(ACCOUNTS.personal, path));
      mail.store.move(Number.parseInt(new_id, 10), family, house);
      expect(await mail.fails('undo')).to.include({ code: 'conflict' });
    });

    it('names those of several that have changed since, and restores the rest', async () => {
      const ids = [(await mail.receive()).id, (await mail.receive()).id];
      await mail.call('mail_mark', { ids, flagged: true });
      mail.store.setFlag(Number.parseInt(ids[0], 10), 'flagged', false);
      expect((await mail.call('undo')).cannot_restore[0]).to.contain('1 message');
      await mail.call('undo', yes);
      expect(await get(ids[1])).to.include({ flagged: false });
    });

    it('restores the state after any run of marks, moves and deletes', async () => {
      const flag = fc.option(fc.boolean(), { nil: undefined });
      const change = fc.oneof(
        fc.record({ read: fc.boolean(), flagged: flag, junk: flag }).map((marks) => ['mail_mark', marks]),
        fc.constantFrom('inbox', 'archive', 'junk').map((to) => ['mail_move', { to_mailbox: to, ...yes }]),
        fc.constant(['mail_delete', yes]),
      );
      const step = fc.tuple(change, fc.uniqueArray(fc.nat(24), { minLength: 1, maxLength: 4 }));
      const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 3 }), async (steps) => {
        const states = [];
        for (const [[tool, input], positions] of steps) {
          const messages = await mail.search({ limit: 25, until: new Date(Date.now() - 3_600_000).toISOString() });
          const before = mail.state();
          const ids = positions.map((position) => messages[position].id);
          const outcome = await mail.call(tool, { ids, ...input }).catch((error) => error);
          if (outcome instanceof Error) expect(outcome.message).to.contain('already in');
          else states.push(before);
        }
        for (const before of states.toReversed()) {
          await mail.call('undo', yes);
          expect(mail.state()).to.eql(before);
        }
      });
      await fc.assert(property, { seed: 4, numRuns: Number(process.env.BITE_TEST_RUNS ?? 12) });
    });
  });
});
