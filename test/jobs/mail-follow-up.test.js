import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY_MS, formatDay } from '@bite/kit/dates';
import { deliver } from '@bite/sandbox/mail';
import { startBite } from 'bite/testing';
import { expect } from 'chai';

const daysAgo = (days) => formatDay(Date.now() - days * DAY_MS);

describe('jobs that follow mail up', () => {
  let bite;
  let mcp;
  let dir;
  before(async () => {
    bite = await startBite({ config: 'disabled_apps = ["index"]' });
    mcp = await bite.mcp();
    dir = mkdtempSync(join(tmpdir(), 'bite-invoices-'));
  });
  after(async () => {
    await bite.close();
    rmSync(dir, { recursive: true });
  });

  it('is offered the mailboxes as a resource, and a prompt for triage', async () => {
    expect((await mcp.readResource({ uri: 'bite://mail/mailboxes' })).contents[0].text).to.include('Posteingang');
    expect(JSON.stringify(await mcp.getPrompt({ name: 'triage-inbox' }))).to.include('mail_messages_search');
  });

  it('sets one reminder for each message that is unanswered after two weeks, however often it runs', async () => {
    const remind = ({ subject, link }, more) =>
      mcp.call('reminders_create', { title: `Chase: ${subject}`, url: link, idempotency_key: link, ...more });
    async function chase() {
      const { messages } = await mcp.call('mail_messages_search', { awaiting_reply: true, until: daysAgo(14) });
      for (const message of messages) await remind(message);
      return messages;
    }
    const waiting = await chase();
    expect(waiting.map(({ subject }) => subject))
      .to.include.members(['Skip in the shared driveway', 'Pricing for the enterprise tier'])
      .and.not.include('Leak above the back bedroom');

    // Only the headers tell the answer from the message that merely has its subject.
    const skip = waiting.find(({ subject }) => subject.startsWith('Skip'));
    const { message } = await mcp.call('mail_message_get', { id: skip.id });
    deliver(bite.host.libraryDir, { subject: 'Fine by me', references: [message.message_id] });
    deliver(bite.host.libraryDir, { subject: 'Re: Pricing for the enterprise tier', account: 'work' });
    expect(await chase()).to.eql(waiting.filter((one) => one !== skip));
    const reworded = await remind(skip, { due: daysAgo(-1) }).catch((error) => error);
    expect(reworded.fix).to.include('stop');
    const { reminders } = await mcp.call('reminders_search', { text: 'Chase: ' });
    expect(reminders.map(({ url }) => url)).to.have.members(waiting.map(({ link }) => link));
  });

  it('saves each invoice once, reads its amount, and learns which is not downloaded', async () => {
    const filter = { attachment: 'invoice', attachment_type: 'pdf', since: daysAgo(380), until: daysAgo(20), limit: 7 };
    const first = await mcp.call('mail_messages_search', filter);
    const rest = await mcp.call('mail_messages_search', { ...filter, cursor: first.next_cursor });
    const invoices = [...first.messages, ...rest.messages];
    const save = ({ id, attachment_names: [name] }) =>
      mcp.call('mail_attachment_save', { id, name, dir, idempotency_key: id });
    const lacking = [];
    for (const invoice of invoices) await save(invoice).catch(({ code }) => lacking.push([invoice.subject, code]));
    await save(invoices[0]);

    const files = readdirSync(dir).map((name) => readFileSync(join(dir, name), 'latin1'));
    expect(invoices).to.have.length(12);
    expect(lacking).to.eql([['Your invoice HH-1113', 'not_downloaded']]);
    expect([files.length, new Set(files.filter((file) => file.startsWith('%PDF'))).size]).to.eql([11, 11]);
    expect((await mcp.call('mail_attachment_read', { id: invoices[0].id })).text)
      .to.include(invoices[0].subject.slice(-7))
      .and.match(/Amount due: \$\d+\.50/);
  });
});
