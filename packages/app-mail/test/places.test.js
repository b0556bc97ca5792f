import { join } from 'node:path';
import { openWritable } from '@bite/host';
import { ACCOUNTS, seedMail } from '@bite/sandbox/mail';
import { expect } from 'chai';
import { findRoles } from '../src/roles.ts';
import { startOnLibrary } from './support/library.js';

describe('mailbox roles', () => {
  it('are found in any language and Unicode form', () => {
    expect(findRoles(['Boîte de réception'.normalize('NFD'), '已发送邮件', 'Корзина', 'INBOX.Drafts'])).to.eql({
      inbox: 'Boîte de réception'.normalize('NFD'),
      sent: '已发送邮件',
      trash: 'Корзина',
      drafts: 'INBOX.Drafts',
    });
  });

  it("go to Gmail's and Mail's own mailboxes before a user's, and never to a nested one", () => {
    expect(findRoles(['Archive', '[Gmail]/All Mail', 'Trash', 'Deleted Messages', 'Work/Sent'])).to.eql({
      archive: '[Gmail]/All Mail',
      trash: 'Deleted Messages',
    });
  });
});

describe('accounts and mailboxes of the store', () => {
  let bite;
  before(async () => (bite = await startOnLibrary(seedMail)));
  afterEach(() => bite.configure(''));
  after(() => bite.close());

  it('reports a role that no name tells, until the config gives it', async () => {
    bite.sql(`UPDATE mailboxes SET url = replace(url, '/Archiv', '/Ablage') WHERE url LIKE 'ews:%'`);
    const input = { account: 'Nordlicht', mailbox: 'archive' };
    expect((await bite.call('mail_accounts')).accounts[2].missing_roles).to.eql(['archive']);
    expect((await bite.fails('mail_messages_search', input)).fix).to.include('mailbox_roles');
    bite.configure('[mailbox_roles.nordlicht]\narchive = "ablage"');
    expect((await bite.search(input))[0].mailbox).to.equal('Ablage');
    for (const wrong of ['[mailbox_roles.nordlicht]\narchive = "Ablag"', '[mailbox_roles.work]\narchive = "Ablage"']) {
      bite.configure(wrong);
      expect(await bite.fails('mail_accounts')).to.include({ code: 'config_error' });
    }
  });

  it('refuses a name that two mailboxes of one account have', async () => {
    bite.sql(
      `INSERT INTO mailboxes (url) VALUES ('imap://${ACCOUNTS.personal.id}/Cabin/Roof'), ('local://L/Old%20mail')`,
    );
    expect(await bite.fails('mail_messages_search', { mailbox: 'Roof' })).to.include({ code: 'ambiguous' });
    expect(await bite.search({ mailbox: 'house/roof' })).to.have.length(2);
    expect((await bite.call('mail_mailboxes_list', { account: 'On My Mac' })).mailboxes[0].name).to.equal('Old mail');
  });

  it('hides a Gmail message with a hidden label from every mailbox, count and tool', async () => {
    const inbox = { account: 'Gmail', mailbox: 'INBOX' };
    const counts = async () =>
      (await bite.call('mail_mailboxes_list', { account: 'Gmail' })).mailboxes.find(({ name }) => name === 'INBOX');
    const [{ id }] = await bite.search({ subject: 'Your trip' });
    const before = await counts();
    bite.configure('hide.mailboxes = ["travel"]');
    expect(await counts()).to.include({ total: before.total - 2, unread: before.unread - 1 });
    expect(await bite.call('mail_messages_search', inbox)).to.include({ count: before.total - 2 });
    for (const input of [
      { subject: 'Your trip' },
      { attachment: 'itinerary' },
      { body: 'checked bag', force_live: true },
    ]) {
      expect(await bite.search(input)).to.eql([]);
    }
    expect((await bite.call('mail_senders', { from: 'Atlantic' })).senders).to.eql([]);
    for (const tool of ['mail_message_get', 'mail_thread', 'mail_attachment_read', 'mail_attachment_save']) {
      expect(await bite.fails(tool, { id })).to.include({ code: 'not_found', message: `No message has the id ${id}.` });
    }
    expect((await bite.fails('mail_messages_search', { mailbox: 'Trips' })).message).not.to.include('Travel');
  });

  it('hides what lies inside a hidden mailbox or account, also from threads', async () => {
    const [{ id }] = await bite.search({ mailbox: 'sent', subject: 'Leak above' });
    bite.configure('hide.mailboxes = ["House"]\nhide.accounts = ["a.rivera@nordlicht.example"]');
    expect((await bite.call('mail_thread', { id })).messages.map(({ mailbox }) => mailbox)).to.eql([
      'Sent Messages',
      'Sent Messages',
    ]);
    expect(JSON.stringify([await bite.call('mail_mailboxes_list'), await bite.search({ limit: 200 })])).not.to.match(
      /nordlicht|House/i,
    );
  });
});

describe('two mail accounts with one name', () => {
  let bite;
  before(async () => {
    bite = await startOnLibrary((library) => {
      seedMail(library);
      const accounts = openWritable(join(library, 'Accounts', 'Accounts4.sqlite'));
      accounts.exec("UPDATE ZACCOUNT SET ZACCOUNTDESCRIPTION = 'Gmail' WHERE ZACCOUNTDESCRIPTION = 'Nordlicht'");
      accounts.close();
    });
  });
  after(() => bite.close());

  it('are refused by that name, with both ids, and told apart by id or address', async () => {
    const { gmail, work } = ACCOUNTS;
    const { code, message, fix } = await bite.fails('mail_messages_search', { account: 'Gmail' });
    expect(code).to.equal('ambiguous');
    expect(`${message} ${fix}`).to.include(gmail.id).and.include(work.id);
    const inboxOf = async (account) => (await bite.search({ account, mailbox: 'inbox' }))[0].mailbox;
    expect([await inboxOf(gmail.id), await inboxOf(work.addresses[0])]).to.eql(['INBOX', 'Posteingang']);
  });
});
