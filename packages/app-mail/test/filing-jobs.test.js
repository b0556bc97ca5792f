import { ACCOUNTS } from '@bite/sandbox/mail';
import { expect } from 'chai';
import { ROUTES, startMail } from './support/sandbox.js';

const idsOf = (messages) => messages.map(({ id }) => id);

for (const [route, faults] of Object.entries(ROUTES)) {
  describe(`everyday jobs in Mail, over MCP, ${route}`, () => {
    let mail, call, search;
    // Without disk access, the server's first crawl may be under way.
    const live = faults.length > 0 ? { force_live: true } : {};

    before(async () => {
      mail = await startMail({ faults });
      ({ call } = await mail.mcp({ elicit: () => false }));
      search = async (filter) => (await call('mail_messages_search', { limit: 200, ...live, ...filter })).messages;
    });
    after(() => mail.close());

    it('drafts five replies in their threads, from the right addresses, and sends nothing', async () => {
      const waiting = (await search({ mailbox: 'inbox', unread: true, newsletter: false })).slice(0, 5);
      const sentBefore = await search({ mailbox: 'sent' });
      for (const { id, account } of waiting) {
        const draft = await call('mail_draft', { reply_to_id: id, body: 'Thanks, I will look today.' });
        expect(draft.account).to.equal(account);
        expect(idsOf((await call('mail_thread', { id })).messages)).to.include(draft.id);
      }
      expect(await search({ mailbox: 'drafts', subject: 'Re:' })).to.have.length(5);
      expect(await search({ mailbox: 'sent' })).to.eql(sentBefore);
    });

    it('clears old newsletters but for the flagged and the newly arrived, and reverses that in one step', async () => {
      const inbox = { account: 'Gmail', mailbox: 'inbox' };
      const { senders } = await call('mail_senders', { ...inbox, newsletter: true, ...live });
      const request = {
        ...inbox,
        from: senders.map(({ address }) => address),
        older_than_days: 90,
        keep_flagged: true,
      };
      const { count } = await call('mail_bulk_delete', request);
      const date = Date.now() - 200 * 86_400_000;
      const late = await mail.receive({ account: 'gmail', from: { address: senders[0].address }, date });
      const before = mail.state();

      const result = await call('mail_bulk_delete', { ...request, confirm: true, wait: true });
      expect(result).to.include({ done: count, one_by_one: 0 }).and.include({ done: 60 });
      const left = await search({ ...inbox, until: new Date(Date.now() - 90 * 86_400_000).toISOString() });
      expect(left.filter(({ flagged }) => !flagged).map(({ id }) => id)).to.eql([late.id]);
      expect(left).to.have.length(3);
      await call('undo', { confirm: true });
      expect(mail.state()).to.eql(before);
    });

    it('triages the unread mail of three accounts in five calls, with what arrived a moment ago', async () => {
      const fresh = await mail.receive({
        account: 'work',
        to: [{ address: ACCOUNTS.work.addresses[0] }],
        subject: 'Urgent',
      });
      const unread = { mailbox: 'inbox', unread: true };
      const noise = await search({ ...unread, newsletter: true });
      const personal = await search({ ...unread, newsletter: false });
      expect(await call('mail_move', { ids: idsOf(noise), to_mailbox: 'archive', confirm: true })).to.include({
        moved: true,
        count: 55,
      });
      await call('mail_mark', { ids: idsOf(personal), flagged: true });
      const after = await search(unread);
      expect(idsOf(after)).to.eql(idsOf(personal)).and.include(fresh.id);
      expect(after.every(({ flagged }) => flagged)).to.equal(true);
    });
  });
}
