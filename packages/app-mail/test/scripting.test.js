import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '@bite/host';
import { ACCOUNTS, addCorpus, deliver, pdf } from '@bite/sandbox/mail';
import { termsNotInDictionary } from '@bite/sandbox/testing';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { crawlLockPath } from '../src/scripted/memory.ts';
import { startMail } from './support/sandbox.js';

const DAY_MS = 86_400_000;
const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toISOString();
const comparable = ({ attachment_names: _names, snippet: _snippet, ...message }) => message;

const FILTERS = [
  {},
  { mailbox: 'INBOX', unread: true },
  { account: 'Gmail', mailbox: 'Receipts' },
  { mailbox: 'trash' },
  { from: 'jurgen weiss', flagged: false },
  { to: 'MARCUS' },
  { subject: '見積' },
  { body: 'flashing' },
  { attachment_type: 'pdf' },
  { newsletter: true, account: 'iCloud' },
  { awaiting_reply: true },
];

describe('Mail without disk access', () => {
  let mail, store;
  before(async () => {
    mail = await startMail({ faults: 'no-disk-access' });
    store = await startBite({ home: mail.home });
  });
  after(async () => {
    await store.close();
    await mail.close();
  });

  const search = (filter) => mail.call('mail_messages_search', filter);
  const rebuild = (options) => mail.call('index_rebuild', { app: 'mail', wait: true, ...options });

  async function eventsOf(work) {
    const before = mail.events();
    await work();
    return mail.events() - before;
  }

  async function expectStoresAnswer(filter, source) {
    const request = { ...filter, since: daysAgo(300), limit: 200 };
    const [scripted, stored] = [
      await search(request),
      await store.call('mail_messages_search', { ...request, force_live: true }),
    ];
    expect(scripted.source).to.equal(source);
    expect(scripted.messages.map(comparable), JSON.stringify(filter)).to.eql(stored.messages.map(comparable)).and.not.be
      .empty;
  }

  it('finds what the store finds', async () => {
    for (const filter of FILTERS) await expectStoresAnswer(filter, 'live');
  });

  it('opens a message and a thread as the store does', async () => {
    const { id } = await mail.one({ subject: 'launch review' });
    const [scripted, stored] = await Promise.all([mail, store].map((bite) => bite.call('mail_message_get', { id })));
    expect(comparable(scripted.message)).to.eql(comparable(stored.message));
    const threads = await Promise.all([mail, store].map((bite) => bite.call('mail_thread', { id })));
    expect(threads[0].messages.map(comparable)).to.eql(threads[1].messages.map(comparable)).and.have.length(4);
  });

  it('downloads a large message only for its attachment', async () => {
    const large = pdf('Large.pdf', ['x'.repeat(1_200_000)]);
    const { id, content, attachments } = await mail.receive({ mailbox: 'House', attachments: [large], text: 'Plans' });
    expect([content, attachments]).to.eql(['Plans', [{ index: 0, name: 'Large.pdf', type: 'application/pdf' }]]);
    const { path } = await mail.call('mail_attachment_save', { id, dir: mail.folder });
    expect(readFileSync(path).equals(large.bytes)).to.equal(true);
  });

  it('lists 50 messages with no more events than 5', async () => {
    const events = (limit) => eventsOf(() => search({ account: 'iCloud', mailbox: 'inbox', limit }));
    expect(await events(50))
      .to.equal(await events(5))
      .and.be.below(45);
  });

  it('looks for a message first where it last showed it', async () => {
    const { id } = await mail.one({ mailbox: 'Projekte/Aurora' });
    expect(await eventsOf(() => mail.call('mail_message_get', { id }))).to.be.below(45);
  });

  it('says when it stops at max_scan, and goes on from there', async () => {
    const found = [];
    let page = await search({ body: 'gnocchi', max_scan: 30, limit: 200, account: 'iCloud' });
    expect(page).to.include({ truncated: true }).and.have.property('scanned').at.most(30);
    for (
      ;
      page.next_cursor;
      page = await search({ body: 'gnocchi', max_scan: 30, limit: 200, account: 'iCloud', cursor: page.next_cursor })
    ) {
      found.push(...page.messages);
    }
    expect([...found, ...page.messages]).to.have.length(27);
    expect(page.truncated).to.equal(false);
  });

  it('looks past a mailbox whose messages cannot be listed, and files into one', async () => {
    const row = deliver(mail.host.libraryDir, { account: 'work', mailbox: 'Projekte/Aurora' });
    const move = { id: row, to_mailbox: 'archive', confirm: true };
    const result = await mail.withQuirk('fails-to-list-nothing', () => mail.call('mail_move', move));
    expect(result).to.include({ moved: true, mailbox: 'Archiv' });
  });

  it('is not misled by mail that arrives between two columns', async () => {
    const inbox = { account: 'iCloud', mailbox: 'inbox', limit: 200 };
    const { messages } = await mail.withQuirk('receives-between-columns', () => search(inbox));
    const { messages: stored } = await store.call('mail_messages_search', inbox);
    expect(messages[0].subject).to.equal('Arrived during a read');
    expect(stored.map(comparable)).to.include.deep.members(messages);
  });

  it('hides a Gmail message wherever else it shows, and keeps no trace of a hidden account', async () => {
    const { id } = await mail.one({ subject: 'Your trip' });
    const unread = async () =>
      (await mail.call('mail_mailboxes_list', { account: 'Gmail' })).mailboxes.find(({ role }) => role === 'inbox')
        .unread;
    const before = await unread();
    mail.configure('hide.mailboxes = ["Travel"]\nhide.accounts = ["Nordlicht"]');
    try {
      expect(await mail.search({ subject: 'Your trip' })).to.eql([]);
      expect(await mail.fails('mail_message_get', { id })).to.include({ code: 'not_found' });
      expect(await unread()).to.equal(before - 1);
      expect(readFileSync(join(mail.host.stateDir, 'mail/scripting.sqlite'), 'utf8')).to.not.match(
        /nordlicht\.example|Projekte/,
      );
    } finally {
      mail.configure('');
    }
  });

  it('defers listings while a crawl keeps Mail busy, unless force_live is set, and holds up no bulk job', async () => {
    const lock = tryLock(crawlLockPath(mail.host));
    try {
      expect(
        await eventsOf(async () =>
          expect(await search({})).to.include({ deferred: true, reason: 'indexing_in_progress' }),
        ),
      ).to.equal(0);
      expect((await search({ force_live: true })).messages).to.have.length(20);
      const bulk = { account: 'iCloud', mailbox: 'Family', flagged: true, confirm: true, wait: true };
      expect(await mail.call('mail_bulk_mark', bulk)).to.include({ done: 2 });
    } finally {
      lock.release();
    }
  });

  it('is crawled newest first, across accounts, back to a year', async () => {
    const { source } = mail.host.plugins.find(({ name }) => name === 'mail');
    const request = { known: async () => new Map(), options: { noBody: true } };
    const dates = [];
    for await (const { upsert } of source.crawl(request, mail.context('mail')))
      dates.push(...upsert.map(({ date }) => date));
    expect(dates).to.eql(dates.toSorted((a, b) => b - a));
    expect((Date.now() - dates.at(-1)) / DAY_MS).to.be.within(330, 365.1);
  });

  describe('once it is crawled', () => {
    it('holds only window_days, and says how far back that is', async () => {
      await rebuild({ window_days: 10 });
      const result = await search({ from: 'harborhosting' });
      expect(result).to.include({ source: 'index', truncated: true });
      expect([result.messages.length, result.note]).to.satisfy(
        ([count, note]) => count === 1 && note.includes('goes back to'),
      );
      expect(await search({ from: 'harborhosting', until: daysAgo(30) })).to.include({ source: 'live' });
    });

    it('answers from the index what the store answers', async () => {
      await rebuild();
      for (const filter of FILTERS) await expectStoresAnswer(filter, 'index');
    });

    it('is searched with no Apple Event', async () => {
      const events = await eventsOf(async () => {
        const { hits } = await mail.call('search', { query: 'Reisekostenabrechnung', app: 'mail' });
        expect(hits[0].title).to.equal('Quartalszahlen und Reisekosten');
      });
      expect(events).to.equal(0);
    });

    it('includes what has reached an inbox since', async () => {
      const { id } = await mail.receive({ account: 'gmail', subject: 'Just now', text: 'pangolin' });
      for (const filter of [{ limit: 1 }, { body: 'pangolin' }, { mailbox: 'inbox', newsletter: false, limit: 1 }]) {
        const { source, messages } = await search(filter);
        expect([source, ...messages.map((message) => message.id)]).to.eql(['index', id]);
      }
    });

    it("shows bite's own changes at once", async () => {
      const { id } = await mail.one({ subject: 'Café Zürich' });
      await mail.call('mail_mark', { id, read: true });
      const { new_id } = await mail.call('mail_move', { id, to_mailbox: 'Family', confirm: true });
      const { messages, source } = await search({ body: 'brûlée' });
      expect([source, messages.length]).to.eql(['index', 1]);
      expect(messages[0]).to.include({ id: new_id, mailbox: 'Family', read: true });
      await mail.call('mail_send', { to: ['ann@example.com'], subject: 'Fresh', body: 'quokka' });
      expect((await search({ body: 'quokka' })).messages).to.have.length(1);
    });

    it('opens only what has changed at the next crawl, however old, and drops what has gone', async () => {
      const [old, gone] = await mail.search({
        account: 'iCloud',
        from: 'weeknight',
        until: daysAgo(200),
        flagged: false,
      });
      mail.store.setFlag(Number.parseInt(old.id, 10), 'flagged', true);
      mail.store.erase(Number.parseInt(gone.id, 10), mail.store.mailbox(ACCOUNTS.personal, 'inbox'));
      deliver(mail.host.libraryDir, { text: 'axolotl' });
      // The fourth is the message that reached the Gmail inbox.
      expect(await rebuild()).to.include({ indexed: 4 });
      const { messages } = await search({ from: 'weeknight', limit: 200 });
      expect(messages.find(({ id }) => id === old.id).flagged).to.equal(true);
      expect(messages.map(({ id }) => id)).to.not.include(gone.id);
      expect((await search({ body: 'axolotl' })).messages).to.have.length(1);
    });

    it('asks Mail about a mailbox that the index has forgotten', async () => {
      await mail.call('index_forget', { app: 'mail', container: 'Clinic', confirm: true });
      expect(await search({ mailbox: 'Clinic' })).to.include({ source: 'live', count: 4 });
    });

    it('keeps no body after no_body, not even of a message that bite changes', async () => {
      await rebuild({ no_body: true });
      await mail.call('mail_mark', { id: (await mail.one({ subject: 'Café Zürich' })).id, flagged: true });
      expect((await mail.call('search', { query: 'brûlée', app: 'mail' })).hits).to.eql([]);
      expect((await mail.call('search', { query: 'Zürich Thursday', app: 'mail' })).hits).to.have.length(1);
    });
  });

  it("uses only terms of Mail's dictionary", function () {
    const missing = termsNotInDictionary('mail', mail.scripting);
    if (!missing) this.skip();
    expect(missing).to.eql([]);
  });

  it("uses only terms of Mail's dictionary in AppleScript too", function () {
    if (!process.env.BITE_TEST_DATA) this.skip();
    const { classes, commands } = JSON.parse(
      readFileSync(join(process.env.BITE_TEST_DATA, 'vocabulary/mail.json'), 'utf8'),
    );
    const terms = [...commands, ...classes, ...classes.flatMap(({ properties }) => properties)].map(({ name }) => name);
    const language =
      `AppleScript's text item delimiters|current date|a reference to|with timeout of|with data|make new|at before
      |on|end|tell|if|then|return|set|to|of|as|is|not|and|or|every|first|whose|contains|integer|text|timeout|seconds`.split(
        /\s*\|/,
      );
    const source = readFileSync(new URL('../src/osa/mail.applescript', import.meta.url), 'utf8');
    const handlers = source.match(/(?<=^on )\w+/gm);
    const known = [...terms, ...language, ...handlers].sort((a, b) => b.length - a.length);
    const rest = source
      .replace(/--.*|"[^"]*"|\bthe[A-Z]\w*/g, '')
      .replace(new RegExp(`\\b(?:${known.join('|')})\\b`, 'g'), '');
    expect(rest.match(/[A-Za-z]+/g)).to.equal(null);
  });
});

describe('when Mail cannot be scripted', () => {
  const letter = { to: ['ann@example.com'], subject: 'Hi' };

  for (const [fault, code] of [
    ['not-running', 'app_not_running'],
    ['deny', 'permission_denied'],
  ]) {
    it(`${fault} gives ${code} with a fix`, async () => {
      const bite = await startBite({ faults: `${fault}:mail` });
      try {
        const { id } = (await bite.call('mail_messages_search', { limit: 1 })).messages[0];
        for (const error of [
          await bite.fails('mail_send', letter),
          await bite.fails('mail_mark', { id, read: true }),
        ]) {
          expect(error).to.include({ code }).and.have.property('fix').that.is.a('string');
        }
      } finally {
        await bite.close();
      }
    });
  }

  it('a hang ends in a timeout and leaves no process, and Calendar answers meanwhile', async () => {
    const bite = await startBite({ faults: 'hang:mail' });
    const exits = [];
    const note = ({ process: child }) => exits.push(once(child, 'exit'));
    try {
      await bite.call('calendar_list_calendars');
      bite.configure('timeout_secs = 2');
      subscribe('child_process', note);
      const sending = bite.fails('mail_send', letter);
      while (exits.length === 0) await sleep(5);
      expect(await Promise.race([sending, bite.call('calendar_list_calendars')])).to.have.property('calendars');
      expect(await sending).to.include({ code: 'timeout' });
      // It was killed, and no other was started in its place.
      expect((await Promise.all(exits)).map(([code]) => code)).to.eql([null]);
    } finally {
      unsubscribe('child_process', note);
      await bite.close();
    }
  });
});

describe('a mailbox of over a thousand messages, without disk access', () => {
  let mail;
  before(async () => (mail = await startMail({ faults: 'no-disk-access', config: 'disabled_apps = ["index"]' })));
  after(() => mail.close());

  it('gives up its oldest message to an id alone, to open and to move', async () => {
    const filing = { account: 'personal', mailbox: 'inbox' };
    const row = deliver(mail.host.libraryDir, { ...filing, subject: 'Buried', date: Date.UTC(2001, 0) });
    addCorpus(mail.host.libraryDir, { count: 1100, shortBodies: true, filing });
    const { message } = await mail.call('mail_message_get', { id: String(row) });
    expect(message.subject).to.equal('Buried');
    const moved = await mail.call('mail_move', { id: message.id, to_mailbox: 'archive', confirm: true });
    expect(moved).to.include({ count: 1, mailbox: 'Archive' });
  });
});
