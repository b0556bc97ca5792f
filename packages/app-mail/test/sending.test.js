import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { ACCOUNTS } from '@bite/sandbox/mail';
import { expect } from 'chai';
import { startMail } from './support/sandbox.js';

const { personal, gmail, work } = ACCOUNTS;
const addresses = (list) => list.map(({ address }) => address);
const names = ({ attachments }) => attachments.map(({ name }) => name);
const note = { to: ['ann@example.com'], subject: 'Minutes', body: 'See you then.', account: 'iCloud' };

describe('sending mail', () => {
  let mail;
  before(async () => {
    mail = await startMail();
  });
  after(() => mail.close());
  afterEach(() => mail.configure(''));

  const sent = (account = personal) => mail.newestIn(account, 'sent');
  const tally = () => ({
    sent: mail.count('Sent%Messages'),
    drafts: mail.count('Drafts'),
    unsent: mail.unsent().length,
  });

  describe('the sender', () => {
    const from = async (account) => (await mail.call('mail_send', { ...note, account, dry_run: true })).from;

    it('is the account that is used most, then the configured one, then the named one', async () => {
      expect(await from()).to.equal(`Alex Rivera <${work.addresses[0]}>`);
      mail.configure('default_mail_account = "gmail"');
      expect(await from()).to.contain(gmail.addresses[0]);
      expect(await from('iCloud')).to.contain(personal.addresses[0]);
    });

    it('can be an alias', async () => {
      await mail.call('mail_send', { ...note, account: 'Alex@Rivera.example' });
      expect(sent().from.address).to.equal('alex@rivera.example');
    });

    it('is never a hidden account', async () => {
      mail.configure('hide.accounts = ["Nordlicht"]');
      expect(await from()).to.contain(personal.addresses[0]);
      expect(await mail.fails('mail_send', { ...note, account: work.addresses[0] })).to.include({ code: 'not_found' });
    });
  });

  describe('a new message', () => {
    it('sends Markdown as HTML, plain words as plain text, and HTML as it is', async () => {
      await mail.call('mail_send', { ...note, body: 'See **page 2** of <plan>' });
      expect(sent().source).to.contain('<strong>page 2</strong> of &lt;plan&gt;');
      await mail.call('mail_send', note);
      expect(sent().source).to.not.contain('text/html');
      await mail.call('mail_send', { ...note, body: '<h1>Hi</h1>', html: true });
      expect(sent().source).to.contain('<h1>Hi</h1>');
    });

    it('keeps every attachment, and leaves no draft', async () => {
      const before = tally();
      const attachments = ['a.txt', 'b.txt', 'Übersicht.txt'].map((name) => mail.file(name, name));
      await mail.call('mail_send', { ...note, body: '# Three files', attachments });
      expect(await Promise.all(sent().attachments.map(async (file) => String(await file.read())))).to.eql(
        names(sent()),
      );
      expect(names(sent())).to.have.length(3);
      expect(tally()).to.eql({ ...before, sent: before.sent + 1 });
    });

    it('takes addresses as people write them, each once', async () => {
      const to = ['"Lee, Ann" <ann@example.com>, bo@example.com; cy@example.com'];
      await mail.call('mail_send', { ...note, to, cc: ['BO@example.com', 'di@example.com'], bcc: ['ed@example.com'] });
      expect(sent().to[0]).to.eql({ name: 'Lee, Ann', address: 'ann@example.com' });
      expect([sent().to, sent().cc, sent().bcc].map((list) => list.length)).to.eql([3, 1, 1]);
    });

    for (const to of [
      'Ann',
      'ann@',
      'a@example.com b@example.com',
      'a@example.com\nBcc: b@example.com',
      '',
      'Ann <a@example.com> Bo <b@example.com>',
    ]) {
      it(`refuses ${JSON.stringify(to)} as a recipient`, async () => {
        expect(await mail.fails('mail_send', { ...note, to: [to] })).to.include({ code: 'invalid_params' });
      });
    }

    it('keeps quotes, backslashes, line breaks and script text as text', async () => {
      const odd = `"it's" \\" & (end tell) '); \${1} «class mssg»`;
      const { id } = await mail.one({ mailbox: 'Roof' });
      await mail.call('mail_send', { ...note, subject: `${odd}\nBcc: x@example.com`, body: `${odd}\nnext` });
      expect(sent()).to.deep.include({ subject: `${odd} Bcc: x@example.com`, bcc: [] });
      expect(sent().text.trim()).to.equal(`${odd}\nnext`);
      await mail.call('mail_reply', { id, body: `${odd}\nnext` });
      expect(sent().text).to.contain(`${odd}\nnext`);
    });

    it('refuses a hidden file before anything is made', async () => {
      const before = tally();
      const error = await mail.fails('mail_send', { ...note, attachments: [mail.file('.secret')] });
      expect(error.code).to.equal('permission_denied');
      expect(tally()).to.eql(before);
    });
  });

  describe('a reply', () => {
    it('stays in its thread, honours Reply-To and quotes the original below', async () => {
      const original = await mail.one({ subject: 'shingle colour' });
      await mail.call('mail_reply', {
        id: original.id,
        body: 'Slate grey, please.',
        attachments: [mail.file('swatch.txt')],
      });
      expect(addresses(sent().to)).to.eql(['dale@summitroofing.example']);
      expect(original.link).to.contain(sent().references.at(-1));
      expect(sent().subject).to.equal('Re: Start date and shingle colour');
      expect(sent().text).to.match(/^Slate grey, please\.\n\nOn .* wrote:\n\n> We can start/);
      expect(names(sent())).to.eql(['swatch.txt']);
      expect((await mail.call('mail_thread', { id: original.id })).messages).to.have.length(2);
    });

    it("goes from the address that received it, and to all but the user's own", async () => {
      const { id } = await mail.one({ subject: 'abuela' });
      await mail.call('mail_reply', { id, body: '**Sí**', reply_all: true });
      expect(sent().from.address).to.equal('alex@rivera.example');
      expect(addresses(sent().to)).to.eql(['ines.rivera@example.net']);
      expect(addresses(sent().cc)).to.eql(['mateo.rivera@example.net', 'sam@rivera.example']);
      expect(sent().source).to.contain('<blockquote');
    });

    it("to the user's own message goes to those who got it", async () => {
      const { id } = await mail.one({ subject: 'enterprise tier' });
      const result = await mail.call('mail_reply', { id, body: 'Any news?' });
      expect(result).to.deep.include({ account: 'Nordlicht', to: ['Marcus Bell <m.bell@nordlicht.example>'] });
    });

    it('quotes a message that has no file on disk', async () => {
      await mail.call('mail_reply', { id: (await mail.one({ subject: 'Quartalszahlen' })).id, body: 'Gern.' });
      expect(sent(work).text).to.contain('> bitte schick mir');
    });

    it('has its text set another way where Mail drops the first', async () => {
      const { id } = await mail.one({ mailbox: 'Roof' });
      const before = tally();
      await mail.withQuirk('drops-inserted-text', () =>
        mail.call('mail_reply', { id, body: 'Second way', attachments: [mail.file('a.txt')] }),
      );
      expect([sent().text.slice(0, 10), ...names(sent())]).to.eql(['Second way', 'a.txt']);
      expect(tally()).to.eql({ ...before, sent: before.sent + 1 });
    });
  });

  describe('a forward', () => {
    for (const body of [undefined, 'For the books']) {
      it(`keeps its attachments ${body ? 'with' : 'without'} a note`, async () => {
        const { id } = await mail.one({ subject: 'Your trip' });
        await mail.call('mail_forward', { id, to: note.to, body, account: 'Gmail' });
        expect(names(sent(gmail))).to.eql(['itinerary.ics', 'E-ticket.pdf']);
        expect(sent(gmail).text)
          .to.contain(body ?? 'Begin forwarded')
          .and.contain('One checked bag');
        expect(readdirSync(tmpdir()).filter((name) => name.startsWith('bite-forward-'))).to.eql([]);
      });
    }

    it('fetches an attachment that is not on disk', async () => {
      const { id } = await mail.one({ subject: 'HH-1113' });
      await mail.call('mail_forward', { id, to: note.to, body: 'Here', account: 'Gmail' });
      expect(String(await sent(gmail).attachments[0].read())).to.contain('HH-1113');
    });
  });

  describe('where Mail loses part of a message', () => {
    const failures = {
      'drops-all-text': 'the text',
      'drops-attachments': 'the attachments',
      'adds-recipient': 'the recipients',
      'changes-sender': 'the sender',
      'refuses-to-send': 'would not send',
    };
    for (const [quirk, named] of Object.entries(failures)) {
      it(`sends nothing and leaves no draft if it ${quirk.replaceAll('-', ' ')}`, async () => {
        const before = tally();
        const error = await mail.withQuirk(quirk, () =>
          mail.fails('mail_send', { ...note, attachments: [mail.file('a.txt')] }),
        );
        expect(error.message).to.contain(named);
        expect(tally()).to.eql(before);
      });
    }

    it('says so when only the formatting is lost', async () => {
      const { id } = await mail.one({ mailbox: 'Roof' });
      const result = await mail.withQuirk('drops-html', () => mail.call('mail_reply', { id, body: '**Yes**' }));
      expect(result.note).to.contain('plain text');
      expect(sent().text).to.match(/^\*\*Yes\*\*/);
    });
  });

  describe('a draft', () => {
    it('is saved with an id that opens it, and nothing is sent', async () => {
      const before = tally();
      const { id } = await mail.call('mail_draft', { subject: 'Unfinished', body: 'So far', account: 'iCloud' });
      expect((await mail.call('mail_message_get', { id })).message).to.include({
        mailbox: 'Drafts',
        subject: 'Unfinished',
      });
      expect(tally()).to.eql({ ...before, drafts: before.drafts + 1 });
    });

    it('can be made with sending off, and undone', async () => {
      mail.configure('send = "off"');
      const before = tally();
      await mail.call('mail_draft', { forward_id: (await mail.one({ mailbox: 'Roof' })).id, ...note });
      await mail.call('undo', { confirm: true });
      expect(tally()).to.eql(before);
    });

    it('is not undone once it has gone', async () => {
      const { id } = await mail.call('mail_draft', note);
      mail.store.erase(Number.parseInt(id, 10), mail.store.mailbox(personal, 'drafts'));
      expect(await mail.fails('undo')).to.include({ code: 'conflict' });
    });

    it('is one kind of message at a time', async () => {
      expect((await mail.fails('mail_draft', { reply_to_id: '1', forward_id: '2' })).message).to.contain('not both');
      expect((await mail.fails('mail_draft', { reply_all: true })).message).to.contain('needs reply_to_id');
    });
  });

  it('makes nothing in a dry run', async () => {
    const before = mail.state();
    expect(await mail.call('mail_send', { ...note, dry_run: true })).to.include({ dry_run: true, body: note.body });
    expect([mail.state(), mail.unsent()]).to.eql([before, []]);
  });

  it('shows the person the final recipients and files, and sends only what they saw', async () => {
    const path = mail.file('report.txt');
    const questions = [];
    const elicit = (question) => {
      questions.push(question);
      mail.file('report.txt', 'something else altogether');
      return true;
    };
    const { id } = await mail.one({ subject: 'abuela', mailbox: 'inbox' });
    const before = tally();
    const client = await mail.mcp({ elicit });
    const error = await client
      .call('mail_reply', { id, reply_all: true, attachments: [path] })
      .catch((thrown) => thrown);
    expect(questions[0]).to.contain('ines.rivera@example.net, mateo.rivera@example.net').and.contain('report.txt');
    expect(error.code).to.equal('conflict');
    expect(tally()).to.eql(before);
  });
});

describe('a send whose helper dies', () => {
  it('is not repeated, and says how to check', async () => {
    const mail = await startMail({ faults: 'die-after-first-write' });
    try {
      const before = mail.count('Sent%Messages');
      expect((await mail.fails('mail_send', note)).fix).to.contain('mail_messages_search');
      await mail.fails('mail_send', note);
      expect(mail.count('Sent%Messages')).to.equal(before + 1);
    } finally {
      await mail.close();
    }
  });
});
