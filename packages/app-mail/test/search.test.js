import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addCorpus, corpusSender, corpusWord, seedMail } from '@bite/sandbox/mail';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { pagesOf, rowsOf, startOnLibrary, subjectsOf } from './support/library.js';
import { createEnvelopeIndex, indexOf, TEST_DATA } from './support/real-library.js';

const everything = async (bite, input) =>
  (await pagesOf(bite, 'mail_messages_search', { limit: 200, ...input })).flatMap((page) => page.messages);

describe('searching the mail store', () => {
  let bite;
  const subjects = async (input) => subjectsOf(await bite.search(input));
  before(async () => (bite = await startOnLibrary(seedMail)));
  after(() => bite.close());

  it('lists the accounts by their names, and mailboxes with roles in any language', async () => {
    const { accounts } = await bite.call('mail_accounts');
    expect(accounts.map(({ name }) => name)).to.eql(['iCloud', 'Gmail', 'Nordlicht']);
    expect(accounts[1]).to.include({ email: 'alex.rivera@gmail.example' }).and.not.have.property('missing_roles');
    const { mailboxes } = await bite.call('mail_mailboxes_list', { account: 'NORDLICHT' });
    expect(mailboxes.find(({ role }) => role === 'trash')).to.include({ name: 'Gelöschte Elemente', total: 1 });
    expect(mailboxes.map(({ name }) => name)).to.include('Projekte/Aurora');
  });

  it('counts in each mailbox what a search of it finds, Gmail labels included', async () => {
    for (const { name: mailbox, account, total, unread } of (await bite.call('mail_mailboxes_list')).mailboxes) {
      expect(await bite.call('mail_messages_search', { mailbox, account })).to.include({ count: total });
      expect(await bite.call('mail_messages_search', { mailbox, account, unread: true })).to.include({ count: unread });
    }
    const [trip] = await bite.search({ account: 'Gmail', mailbox: 'Travel', subject: 'Your trip' });
    expect(trip).to.deep.include({ mailbox: 'Travel', labels: ['INBOX', '[Gmail]/Important'] });
  });

  it('covers all but Trash and Junk, newest first and each message once', async () => {
    const all = await everything(bite, { limit: 70 });
    expect(new Set(rowsOf(all)).size)
      .to.equal(all.length)
      .and.above(250);
    const dates = all.map(({ date }) => Date.parse(date));
    expect(dates).to.eql(dates.toSorted((a, b) => b - a));
    expect(subjectsOf(all)).not.to.include('You have won a cruise').and.not.include('Your parcel was delivered');
    expect(await subjects({ mailbox: 'junk' })).to.eql(Array(3).fill('You have won a cruise'));
  });

  it('takes query, container and junk, although it does not list them', async () => {
    const read = (input) => subjects({ ...input, force_live: true });
    expect(await read({ query: 'flashing' })).to.eql(await read({ body: 'flashing' })).and.not.be.empty;
    expect(await read({ query: 'flashing', body: 'cruise' })).to.eql([]);
    expect(await subjects({ container: 'Clinic', junk: false })).to.have.length(4);
    expect(await subjects({ junk: true })).to.eql(await subjects({ mailbox: 'junk' }));
    expect(await subjects({ junk: true, mailbox: 'inbox' })).to.eql([]);
    expect((await bite.fails('mail_messages_search', { mailbox: 'a', container: 'b' })).message).to.include('not both');
  });

  it('takes INBOX for the inbox of every account', async () => {
    const { json } = await bite.cli(['mail', 'search', '--mailbox', 'INBOX', '--unread', '--limit', '10']);
    expect(json.messages).to.have.length(10);
    expect([...new Set(json.messages.map(({ account }) => account))]).to.have.members(['iCloud', 'Gmail', 'Nordlicht']);
  });

  it('ignores case, accents and Unicode form in any script, and takes wildcards as text', async () => {
    bite.deliver({ subject: 'ΟΔΌΣ Straße 100%_', from: { name: 'ПЁТР', address: 'p@example.com' } });
    for (const subject of ['CAFE zurich', 'Cafe\u0301'])
      expect(await subjects({ subject })).to.eql(['Café Zürich on Thursday?']);
    for (const input of [{ subject: 'οδος strasse' }, { subject: '%_' }, { from: 'петр' }]) {
      expect(await subjects(input)).to.eql(['ΟΔΌΣ Straße 100%_']);
    }
    expect(await subjects({ subject: '見積' })).to.eql(['お見積もりのお願い']);
    expect(await subjects({ subject: "' OR 1=1 --" })).to.eql([]);
    expect(await subjects({ subject: 're: leak above' })).to.eql(Array(3).fill('Re: Leak above the back bedroom'));
  });

  it('filters by recipient, attachment and newsletter', async () => {
    expect(await subjects({ to: 'alex.rivera@gmail', account: 'iCloud' })).to.eql(['Cumpleaños de la abuela']);
    expect(await subjects({ attachment: 'maquette ETE' })).to.eql(['Maquettes de la page d’accueil']);
    for (const type of ['ics', '.ICS', 'text/calendar', 'calendar']) {
      expect((await bite.search({ attachment_type: type })).map((one) => one.attachment_names[0])).to.have.length(1);
    }
    expect(await subjects({ attachment_type: 'image' })).to.eql([]);
    expect(await subjects({ subject: 'Leak above', has_attachment: false })).to.have.length(3);
    expect(await bite.call('mail_messages_search', { newsletter: true })).to.include({ count: 165 });
    expect(await subjects({ newsletter: false, from: 'Morning Ledger' })).to.eql([]);
  });

  it('includes the whole of a day that is given as the upper bound', async () => {
    bite.deliver({ subject: 'Late', date: new Date(2001, 4, 17, 23, 59, 59).getTime() });
    expect(await subjects({ since: '2001-05-17', until: '2001-05-17' })).to.eql(['Late']);
    expect(await subjects({ until: '2001-05-17T23:59' })).to.eql([]);
    expect(await bite.fails('mail_messages_search', { since: '2002-01-01', until: '2001-01-01' })).to.include({
      code: 'invalid_params',
    });
  });

  it('shows one of the copies of a message, and one that passes the filter', async () => {
    const twice = { subject: 'To both', messageId: 'both@example.com' };
    const [unread, read] = [bite.deliver(twice), bite.deliver({ ...twice, account: 'work', unread: false })];
    expect(await bite.call('mail_messages_search', { subject: 'To both', limit: 1 })).to.include({
      count: 1,
      truncated: false,
    });
    expect(rowsOf(await bite.search({ subject: 'To both', unread: true }))).to.eql([unread]);
    expect(rowsOf(await bite.search({ subject: 'To both', account: 'Nordlicht' }))).to.eql([read]);
  });

  it('pages through messages of one second, and those with no date, and leaves out what awaits purging', async () => {
    const rows = [1, 2, 3, 4, 5].map(() => bite.deliver({ subject: 'Tied', date: 1e12 }));
    bite.sql(`UPDATE messages SET date_received = NULL, sender = NULL WHERE ROWID = ${rows[1]};
      UPDATE messages SET deleted = 1 WHERE ROWID = ${rows[0]}`);
    expect(rowsOf(await everything(bite, { subject: 'Tied', limit: 1 }))).to.eql(rows.slice(1).reverse());
  });

  it('refuses an unknown mailbox or account, and lists the known ones', async () => {
    expect((await bite.fails('mail_messages_search', { mailbox: 'Recipts' })).message).to.include('"Receipts"');
    expect((await bite.fails('mail_mailboxes_list', { account: 'Work' })).message).to.include('"Nordlicht"');
    expect(await subjects({ mailbox: 'roof' })).to.have.length(2);
  });

  it('reads bodies a bounded stretch at a time where no index answers, and says so', async () => {
    const input = { body: '"claim your" OR shingle -driveway', force_live: true, max_scan: 100 };
    const pages = await pagesOf(bite, 'mail_messages_search', input);
    expect(pages[0]).to.include({ source: 'store', scanned: 100, truncated: true });
    expect(pages[0].note).to.include('only 100');
    expect(pages[0].bodies_missing).to.be.above(0);
    expect(pages.at(-1).truncated).to.equal(false);
    expect(pages.flatMap((page) => subjectsOf(page.messages))).to.include('Start date and shingle colour');
    expect(pages[0].messages[0].snippet).to.include('shingle');
    expect(await subjects({ body: 'shingle -colour', subject: 'Start date', force_live: true })).to.eql([]);
  });

  it('counts by sender', async () => {
    const pages = await pagesOf(bite, 'mail_senders', { newsletter: true, limit: 2 });
    expect(pages.map(({ senders }) => senders.map(({ count }) => count))).to.eql([[55, 55], [55]]);
    expect(pages[0].count).to.equal(165);
    expect(pages[0].senders.find(({ name }) => name === 'The Morning Ledger')).to.include({ unread: 27 });
  });

  for (const macOS of [26, 15]) {
    it(`answers alike on the real schema of macOS ${macOS}`, async function () {
      if (!TEST_DATA) this.skip();
      const library = mkdtempSync(join(tmpdir(), 'bite-real-'));
      const database = createEnvelopeIndex(library, macOS);
      database.prepare('ATTACH ? AS made').run(indexOf(bite.library));
      const columnsOf = (table, schema) =>
        database
          .prepare('SELECT name FROM pragma_table_info(?, ?)')
          .all(table, schema)
          .map(({ name }) => name);
      for (const table of 'mailboxes message_global_data messages labels subjects addresses recipients attachments message_references'.split(
        ' ',
      )) {
        const columns = columnsOf(table, 'made')
          .filter((name) => columnsOf(table, 'main').includes(name) && !name.endsWith('_count'))
          .join();
        database.exec(`INSERT INTO main.${table} (${columns}) SELECT ${columns} FROM made.${table}`);
      }
      database.close();
      const real = await startBite({ library });
      for (const input of [
        {},
        { mailbox: 'inbox', unread: true },
        { awaiting_reply: true },
        { to: 'dale' },
        { attachment: 'pdf' },
        { flagged: true, newsletter: true },
      ]) {
        expect(rowsOf(await everything(real, input))).to.eql(rowsOf(await everything(bite, input))).and.not.be.empty;
      }
      const inbox = async (one) =>
        (await one.call('mail_mailboxes_list')).mailboxes.filter(({ name }) => name === 'INBOX')[1].unread;
      expect(await inbox(real)).to.equal(await inbox(bite));
      await real.close();
      rmSync(library, { recursive: true });
    });
  }
});

describe('searching a store too large to sort', () => {
  let bite, all;
  before(async () => {
    bite = await startOnLibrary((library) =>
      addCorpus(library, { count: 5000, shortBodies: true, filing: { onDisk: 'nothing' } }),
    );
    all = await everything(bite, {});
  });
  after(() => bite.close());

  const cases = [
    {
      name: 'a common subject',
      input: { subject: corpusWord(0) },
      passes: ({ subject }) => subject.toLowerCase().includes(corpusWord(0)),
    },
    {
      name: 'a rare subject',
      input: { subject: corpusWord(300) },
      passes: ({ subject }) => subject.toLowerCase().includes(corpusWord(300)),
    },
    {
      name: 'a sender',
      input: { from: corpusSender(0).address },
      passes: ({ from }) => from.includes(corpusSender(0).address),
    },
    { name: 'a recipient', input: { to: 'gmail' }, passes: ({ to }) => to[0].includes('gmail') },
    {
      name: 'every inbox',
      input: { mailbox: 'inbox' },
      passes: ({ mailbox }) => ['INBOX', 'Posteingang'].includes(mailbox),
    },
    {
      name: 'one mailbox',
      input: { account: 'Gmail', mailbox: 'archive' },
      passes: ({ account }) => account === 'Gmail',
    },
    { name: 'unread mail', input: { unread: true, flagged: false }, passes: ({ read, flagged }) => !read && !flagged },
    { name: 'flagged mail', input: { flagged: true }, passes: ({ flagged }) => flagged },
  ];
  for (const { name, input, passes } of cases) {
    it(`finds and counts for ${name} what a plain scan does`, async () => {
      const expected = rowsOf(all.filter(passes));
      expect(rowsOf(await everything(bite, input))).to.eql(expected).and.not.be.empty;
      expect(await bite.call('mail_messages_search', { ...input, skip_count: false })).to.include({
        count: expected.length,
      });
    });
  }
});
