import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { addCorpus, deliver, seedMail } from '@bite/sandbox/mail';
import { expect } from 'chai';
import { pagesOf, rowsOf, startOnLibrary } from './support/library.js';
import { indexOf } from './support/real-library.js';

/** The least that an index is: it keeps what a crawl yields. */
class Mirror {
  items = new Map();

  constructor(bite) {
    this.source = bite.host.plugins.find(({ name }) => name === 'mail').source;
    this.context = bite.context('mail');
  }

  async crawl(options = {}, mostBatches = Number.POSITIVE_INFINITY) {
    const seen = { upsert: [], remove: [], damaged: 0, compared: false };
    const known = async () => {
      seen.compared = true;
      return new Map([...this.items].map(([id, { stamp }]) => [id, stamp]));
    };
    let batches = 0;
    for await (const batch of this.source.crawl({ cursor: this.cursor, known, options }, this.context)) {
      for (const id of batch.remove) this.items.delete(id);
      for (const item of batch.upsert) this.items.set(item.id, item);
      seen.upsert.push(...batch.upsert);
      seen.remove.push(...batch.remove);
      seen.damaged += batch.damaged ?? 0;
      this.cursor = batch.cursor;
      if (++batches === mostBatches) break;
    }
    return seen;
  }

  titled = (title) => [...this.items.values()].find((item) => item.title === title);
}

describe("the store as the index's source", () => {
  let bite, mirror;
  before(async () => {
    bite = await startOnLibrary(seedMail);
    mirror = new Mirror(bite);
    await mirror.crawl();
  });
  after(() => bite.close());

  it('keeps quotations apart, makes file names searchable and marks what is binned or lacks its body', () => {
    const reply = mirror.titled('Re: Aurora launch review');
    expect(reply.body).to.include('budget.csv').and.not.include('>');
    expect(reply.quoted).to.match(/^> /);
    expect(reply.people[0]).to.include('Priya');
    expect(mirror.titled('You have won a cruise')).to.include({ discarded: true, junk: true });
    expect(mirror.titled('Quartalszahlen und Reisekosten')).to.include({ bodyMissing: true });
  });

  it('takes new mail, and no change at all, without comparing', async () => {
    const revision = await mirror.source.revision(mirror.context);
    expect(await mirror.crawl()).to.deep.include({ upsert: [], remove: [], compared: false });
    expect(await mirror.source.revision(mirror.context)).to.equal(revision);
    const row = bite.deliver({ account: 'gmail' });
    expect(await mirror.source.revision(mirror.context)).not.to.equal(revision);
    const { upsert, compared } = await mirror.crawl();
    expect([rowsOf(upsert), compared]).to.eql([[row], false]);
  });

  it('notices a change after the files had been still', async () => {
    for (const suffix of ['', '-wal']) utimesSync(indexOf(bite.library) + suffix, 1e9, 1e9);
    await mirror.crawl();
    expect((await mirror.crawl()).upsert).to.eql([]);
    const row = bite.deliver();
    expect(rowsOf((await mirror.crawl()).upsert)).to.eql([row]);
  });

  it('notices flags that trade places, labels, deletions and a row that is given to another message', async () => {
    const [a, b, c, d, e] = [true, false, true, true, true].map((unread) => bite.deliver({ account: 'gmail', unread }));
    await mirror.crawl();
    const after = async (sql) => {
      bite.sql(sql);
      const { upsert, remove } = await mirror.crawl();
      return [rowsOf(upsert).sort(), remove.map((id) => Number.parseInt(id, 10))];
    };
    expect(await after(`UPDATE messages SET read = 1 - read WHERE ROWID IN (${a}, ${b})`)).to.eql([[a, b], []]);
    expect(await after(`DELETE FROM labels WHERE message_id = ${c}`)).to.eql([[c], []]);
    expect(await after(`UPDATE messages SET subject = 1 WHERE ROWID = ${d}`)).to.eql([[d], [d]]);
    expect(await after(`DELETE FROM messages WHERE ROWID = ${e}`)).to.eql([[], [e]]);
  });

  it('counts a damaged file, and reads a file that is written after its row', async () => {
    const rows = [bite.deliver({ subject: 'Slow', text: `${'long '.repeat(60)}ending` }), bite.deliver()];
    const files = rows.map((row) => [bite.fileOf(row), readFileSync(bite.fileOf(row))]);
    rmSync(files[0][0]);
    writeFileSync(files[1][0], files[1][1].subarray(0, 100));
    expect(await mirror.crawl()).to.include({ damaged: 1 });
    expect(mirror.titled('Slow').body).to.include('long').and.not.include('ending');
    expect((await mirror.crawl()).upsert).to.eql([]);
    for (const [path, bytes] of files) writeFileSync(path, bytes);
    expect((await mirror.crawl()).upsert.map((item) => item.bodyMissing)).to.eql([false, false]);
    expect(mirror.titled('Slow').body).to.include('ending');
  });

  it('vouches only for what exists and is visible, and takes back what is shown again', async () => {
    const [clinic, other] = ['Your lab results', 'Café Zürich on Thursday?'].map((title) => mirror.titled(title).id);
    bite.configure('hide.mailboxes = ["Clinic"]');
    await bite.call('mail_accounts');
    const verified = await mirror.source.verify(
      [clinic, other, '99999-a', `${Number.parseInt(other, 10)}-a`],
      mirror.context,
    );
    expect([...verified]).to.eql([[other, { unread: true, flagged: false, junk: false }]]);
    expect((await mirror.crawl()).remove).to.include(clinic);
    bite.configure('');
    await bite.call('mail_accounts');
    expect((await mirror.crawl()).upsert.map(({ id }) => id)).to.include(clinic);
  });

  it('keeps to one mailbox and leaves out bodies when asked, and takes the rest next time', async () => {
    const fresh = new Mirror(bite);
    const { upsert } = await fresh.crawl({ container: 'Family', noBody: true });
    expect(upsert.map(({ title, body }) => [title.includes('Camping'), body])).to.eql(upsert.map(() => [true, ''])).and
      .not.be.empty;
    await fresh.crawl();
    expect([...fresh.items.keys()]).to.have.members([...mirror.items.keys()]);
  });
});

describe('a store that lacks many bodies', () => {
  it('takes in the body of an old message when Mail downloads it, and does no comparing until then', async () => {
    const filing = { account: 'personal', mailbox: 'inbox', onDisk: 'nothing' };
    const bite = await startOnLibrary((library) => {
      deliver(library, { subject: 'Old', text: `${'long '.repeat(60)}ending` });
      addCorpus(library, { count: 250, shortBodies: true, filing });
    });
    try {
      const path = bite.fileOf(1);
      const bytes = readFileSync(path);
      rmSync(path);
      utimesSync(dirname(path), 1e9, 1e9);
      const mirror = new Mirror(bite);
      await mirror.crawl();
      expect(await mirror.crawl()).to.deep.include({ upsert: [], compared: false });
      writeFileSync(path, bytes);
      expect(rowsOf((await mirror.crawl()).upsert)).to.eql([1]);
      expect(mirror.titled('Old').body).to.include('ending');
    } finally {
      await bite.close();
    }
  });
});

describe('a large backlog of stored mail', () => {
  let bite;
  before(
    async () =>
      (bite = await startOnLibrary((library) =>
        addCorpus(library, {
          count: 1300,
          letter: { html: undefined, htmlOnly: false, attachments: [], text: 'Walrus' },
        }),
      )),
  );
  after(() => bite.close());

  it('is read by threads, newest first, and resumes where it was interrupted', async () => {
    const mirror = new Mirror(bite);
    const items = [...(await mirror.crawl({}, 1)).upsert, ...(await mirror.crawl()).upsert];
    expect(rowsOf(items)).to.eql(Array.from({ length: 1300 }, (_, n) => 1300 - n));
    expect(new Set(items.map(({ body }) => body))).to.eql(new Set(['Walrus']));
  });

  it('is searched through the index once that is built, with the filters that only the store knows', async () => {
    await bite.call('index_rebuild', { app: 'mail', wait: true });
    const input = { subject: 'ba', mailbox: 'inbox', limit: 60 };
    const found = await pagesOf(bite, 'mail_messages_search', { ...input, body: 'walrus' });
    const expected = await pagesOf(bite, 'mail_messages_search', input);
    expect(found[0]).to.include({ source: 'index', truncated: true });
    expect(found[0].messages[0].snippet).to.equal('Walrus');
    expect(found.flatMap((page) => rowsOf(page.messages))).to.eql(expected.flatMap((page) => rowsOf(page.messages)));
  });

  it("finds a common word in a rare sender's old message", async () => {
    const row = bite.deliver({ text: 'Walrus', date: 1e12, from: { address: 'rare@example.org' } });
    const page = await bite.call('mail_messages_search', { body: 'walrus', from: 'rare@' });
    expect([rowsOf(page.messages), page.truncated]).to.eql([[row], false]);
  });

  it('finds the words of a message in whichever copy has them on disk', async () => {
    const twice = { messageId: 'twice@example.com', text: `${'long '.repeat(60)}narwhal` };
    const [onDisk] = [bite.deliver(twice), bite.deliver({ ...twice, account: 'work', onDisk: 'nothing' })];
    expect(rowsOf(await bite.search({ body: 'narwhal' }))).to.eql([onDisk]);
  });
});
