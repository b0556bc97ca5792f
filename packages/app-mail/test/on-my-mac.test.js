import { ACCOUNTS, ON_MY_MAC } from '@bite/sandbox/mail';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { startMail } from './support/sandbox.js';

describe('mailboxes On My Mac', () => {
  const account = 'On My Mac';
  let mail, scripted;
  before(async () => {
    mail = await startMail();
    const { store } = mail;
    for (const path of ['Outbox', 'Old', 'Old/Taxes']) store.addMailbox(ON_MY_MAC, path);
    for (const { id } of await mail.search({ mailbox: 'Clinic' })) {
      const row = Number.parseInt(id, 10);
      store.move(row, store.mailbox(ACCOUNTS.personal, 'Clinic'), store.mailbox(ON_MY_MAC, 'Old/Taxes'));
    }
    scripted = await startBite({ home: mail.home, faults: 'no-disk-access' });
  });
  after(async () => {
    await scripted.close();
    await mail.close();
  });

  it('are listed, searched and opened alike with and without disk access', async () => {
    const view = async ({ call }) => {
      const { mailboxes } = await call('mail_mailboxes_list', { account });
      const { messages } = await call('mail_messages_search', { mailbox: 'Taxes' });
      const { message } = await call('mail_message_get', { id: messages[0].id });
      return [mailboxes.map(({ name }) => name), messages.map(({ id }) => id), message.account, message.content];
    };
    const stored = await view(mail);
    expect([stored[0], stored[1].length, stored[2]]).to.eql([['Old', 'Old/Taxes', 'Outbox'], 4, account]);
    expect(await view(scripted)).to.eql(stored);
  });

  it('are made and filed into, and a delete says that they have no Trash', async () => {
    const { id } = await mail.one({ mailbox: 'Taxes' });
    expect((await mail.fails('mail_delete', { id, confirm: true })).message).to.include('role trash');
    expect(await mail.call('mail_mailbox_create', { account, name: 'Kept' })).to.include({ created: true });
    expect(await mail.call('mail_move', { id, to_mailbox: 'Kept', confirm: true })).to.include({ moved: true });
    const rest = { mailbox: 'Taxes', to_mailbox: 'Kept', confirm: true, wait: true };
    expect(await mail.call('mail_bulk_move', rest)).to.include({ account, done: 3, one_by_one: 0 });
  });

  it('leave no doubt where a new mailbox goes when there is one account', async () => {
    mail.configure('hide.accounts = ["Gmail", "Nordlicht"]');
    expect(await mail.call('mail_mailbox_create', { name: 'New' })).to.include({ account: 'iCloud' });
  });
});
