import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY_MS, formatDay } from '@bite/kit/dates';
import { deliver } from '@bite/sandbox/mail';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { pagesOf, subjectsOf } from './support/library.js';

const daysAgo = (days) => formatDay(Date.now() - days * DAY_MS);

describe('an agent that reads mail over MCP', () => {
  let bite, client;
  before(async () => {
    bite = await startBite();
    client = await bite.mcp();
  });
  after(() => bite.close());

  it('is offered the mailboxes as a resource, and a prompt for triage', async () => {
    expect((await client.readResource({ uri: 'bite://mail/mailboxes' })).contents[0].text).to.include('Posteingang');
    expect(JSON.stringify(await client.getPrompt({ name: 'triage-inbox' }))).to.include('mail_messages_search');
  });

  it('sets one reminder for each message that is unanswered after two weeks, however often it runs', async () => {
    async function chase() {
      const { messages } = await client.call('mail_messages_search', { awaiting_reply: true, until: daysAgo(14) });
      for (const { subject, link } of messages) {
        await client.call('reminders_create', { title: `Chase: ${subject}`, url: link, idempotency_key: link });
      }
      return messages;
    }
    const waiting = await chase();
    expect(subjectsOf(waiting)).to.include.members(['Skip in the shared driveway', 'Pricing for the enterprise tier']);
    expect(subjectsOf(waiting)).not.to.include('Leak above the back bedroom');

    // Only the headers tell the answer from the message that merely has its subject.
    const skip = waiting.find(({ subject }) => subject.startsWith('Skip'));
    const { message } = await client.call('mail_message_get', { id: skip.id });
    deliver(bite.host.libraryDir, { subject: 'Fine by me', references: [message.message_id] });
    deliver(bite.host.libraryDir, { subject: 'Re: Pricing for the enterprise tier', account: 'work' });
    expect(await chase()).to.eql(waiting.filter((one) => one !== skip));
    const { reminders } = await client.call('reminders_search', { text: 'Chase: ' });
    expect(reminders.map(({ url }) => url)).to.have.members(waiting.map(({ link }) => link));
  });

  it('saves each invoice once, reads its amount, and learns which is not downloaded', async () => {
    const dir = mkdtempSync(join(tmpdir(), 'bite-invoices-'));
    const filter = { attachment: 'invoice', attachment_type: 'pdf', since: daysAgo(380), until: daysAgo(20), limit: 5 };
    const invoices = (await pagesOf(client, 'mail_messages_search', filter)).flatMap((page) => page.messages);
    const lacking = [];
    for (const { id, subject } of invoices) {
      await client.call('mail_attachment_save', { id, dir }).catch(({ code }) => lacking.push([subject, code]));
    }
    const sizes = readdirSync(dir).map((name) => statSync(join(dir, name)).size);
    rmSync(dir, { recursive: true });
    expect(invoices).to.have.length(12);
    expect(lacking).to.eql([['Your invoice HH-1113', 'not_downloaded']]);
    expect(sizes.filter((size) => size > 0)).to.have.length(11);
    for (const { id, subject } of invoices.slice(0, 2)) {
      expect((await client.call('mail_attachment_read', { id })).text)
        .to.include(subject.slice(-7))
        .and.match(/Amount due: \$\d+\.50/);
    }
  });
});
