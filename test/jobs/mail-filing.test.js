import { DAY_MS } from '@bite/kit/dates';
import { deliver } from '@bite/sandbox/mail';
import { startBite } from 'bite/testing';
import { expect } from 'chai';

const ROUTES = { 'with disk access': [], 'without disk access': ['no-disk-access'] };

const idsOf = (messages) => messages.map(({ id }) => id);

for (const [route, faults] of Object.entries(ROUTES)) {
  describe(`jobs that change mail, ${route}`, () => {
    let bite;
    let mcp;
    before(async () => {
      bite = await startBite({ faults, config: 'disabled_apps = ["index"]' });
      mcp = await bite.mcp({ elicit: () => false });
    });
    after(() => bite.close());

    const search = async (filter) => (await mcp.call('mail_messages_search', { limit: 200, ...filter })).messages;

    it('drafts five replies in their threads, from the right addresses, and sends nothing', async () => {
      const waiting = await search({ mailbox: 'inbox', unread: true, newsletter: false, limit: 5 });
      const sent = await search({ mailbox: 'sent' });
      for (const { id, account, to } of waiting) {
        const draft = await mcp.call('mail_draft', { reply_to_id: id, body: 'Thanks, I will look today.' });
        expect(draft.account).to.equal(account);
        expect(to).to.include(draft.from);
        expect(idsOf((await mcp.call('mail_thread', { id })).messages)).to.include(draft.id);
      }
      expect(await search({ mailbox: 'drafts', subject: 'Re:' })).to.have.length(5);
      expect(await search({ mailbox: 'sent' })).to.eql(sent);
    });

    it('clears old newsletters but for the flagged and the newly arrived, and reverses that in one step', async () => {
      const inbox = { account: 'Gmail', mailbox: 'inbox' };
      const old = () => search({ ...inbox, until: new Date(Date.now() - 90 * DAY_MS).toISOString() });
      const withoutIds = (messages) => messages.map(({ id: _id, ...message }) => message);
      const { senders } = await mcp.call('mail_senders', { ...inbox, newsletter: true });
      const from = senders.map(({ address }) => address);
      const request = { ...inbox, from, older_than_days: 90, keep_flagged: true };
      const { count } = await mcp.call('mail_bulk_delete', request);
      const late = { account: 'gmail', from: { address: from[0] }, subject: 'Late', date: Date.now() - 200 * DAY_MS };
      deliver(bite.host.libraryDir, late);
      const before = await old();

      const result = await mcp.call('mail_bulk_delete', { ...request, confirm: true, wait: true });
      expect(result).to.include({ done: count, one_by_one: 0 }).and.include({ done: 60 });
      const spared = before.filter(({ flagged, subject }) => flagged || subject === 'Late');
      expect(await old())
        .to.eql(spared)
        .and.have.length(3);
      await mcp.call('undo', { confirm: true });
      expect(withoutIds(await old())).to.eql(withoutIds(before));
    });

    it('triages the unread mail of three accounts in five calls, with what arrived a moment ago', async () => {
      deliver(bite.host.libraryDir, { account: 'work', subject: 'Urgent' });
      const unread = { mailbox: 'inbox', unread: true };
      const noise = await search({ ...unread, newsletter: true });
      const personal = await search({ ...unread, newsletter: false });
      const moved = await mcp.call('mail_move', { ids: idsOf(noise), to_mailbox: 'archive', confirm: true });
      await mcp.call('mail_mark', { ids: idsOf(personal), flagged: true });
      const left = await search(unread);

      expect(moved).to.include({ moved: true, count: 55 });
      expect(left.map(({ id, flagged }) => [id, flagged])).to.eql(personal.map(({ id }) => [id, true]));
      expect(left[0].subject).to.equal('Urgent');
    });
  });
}
