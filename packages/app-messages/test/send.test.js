import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sandboxMessages, { MessageStore } from '@bite/sandbox/messages';
import { startApp, termsNotInDictionary } from '@bite/sandbox/testing';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { confirm } from '../src/send/confirm.ts';
import { requireChatDb } from '../src/store/chat-db.ts';
import { lastRow } from '../src/store/outbox.ts';
import { startOnStore, testData } from './support.js';

const DALE = '+14155550110';
const FAMILY = 'iMessage;+;chat100200300';

describe('messages_send', () => {
  let bite;
  let folder;
  let file;
  const send = (to, text, more) => bite.call('messages_send', { to, text, ...more });
  const refusal = (to, text, more) => bite.fails('messages_send', { to, text, ...more });
  const latest = async (chat_id, limit = 1) => (await bite.call('messages_history', { chat_id, limit })).messages;
  const newest = async () => {
    const store = new MessageStore(bite.host.libraryDir);
    const { row } = store.database.prepare('SELECT max(ROWID) AS row FROM message').get();
    store.close();
    return String(row);
  };

  before(async () => {
    bite = await startBite();
    folder = mkdtempSync(join(tmpdir(), 'bite-files-'));
    file = join(folder, 'ticket "A".pdf');
    writeFileSync(file, 'seat 14C');
  });
  after(async () => {
    await bite.close();
    rmSync(folder, { recursive: true });
  });

  it('takes an id that names no service for all of the chats, and sends to the one last used', async () => {
    expect(await latest(`any;-;${DALE}`, 200)).to.deep.equal(await latest(DALE, 200));
    expect(await send(`any;-;${DALE}`, 'x', { dry_run: true })).to.include({ service: 'iMessage' });
  });

  it('sends a text as typed to the chat that a number last used, and confirms it', async () => {
    const text = 'Say "hi" \\ `now`; $(true) 👩‍🔧\nsecond line';
    const result = await send('(415) 555-0110', text);
    expect(result).to.include({ sent: true, status: 'delivered', to: DALE, chat_id: `iMessage;-;${DALE}` });
    expect((await latest(DALE))[0]).to.include({ id: result.message_ids[0], text, from_me: true });
  });

  it('sends a text and a file to a group', async () => {
    expect((await send(FAMILY, 'Tickets', { attachments: [file] })).message_ids).to.have.length(2);
    const [words, { attachments }] = await latest(FAMILY, 2);
    expect([words.text, attachments[0].name]).to.deep.equal(['Tickets', 'ticket "A".pdf']);
    expect(readFileSync(attachments[0].path, 'utf8')).to.equal('seat 14C');
  });

  it('begins a chat with a new address or whole number', async () => {
    expect((await send('New.Friend@Example.com', 'Hello')).chat_id).to.equal('iMessage;-;new.friend@example.com');
    expect((await send('+1 (628) 555-0177', 'Hello')).to).to.equal('+16285550177');
  });

  it('reaches a person whose chat scripting does not know', async () => {
    expect(await send('iMessage;-;+14155550150', 'Thanks')).to.include({ sent: true });
  });

  it('says that a send failed, and sends as SMS when told to', async () => {
    expect(await refusal('+14155550199', 'Hello')).to.include({ code: 'send_failed', outcomeUnknown: false });
    expect(await send('+14155550199', 'Hello', { service: 'SMS' })).to.include({
      status: 'sent',
      chat_id: 'SMS;-;+14155550199',
    });
  });

  it('calls the outcome unknown when Messages reports success but writes a stray row, and refuses a blind repeat', async () => {
    const first = await refusal('iMessage;+;chat400500600', 'Tuesday?');
    expect(first).to.include({ code: 'send_unconfirmed', outcomeUnknown: true });
    expect(first.fix).to.include('messages_history');
    expect((await refusal('iMessage;+;chat400500600', 'Tuesday?')).code).to.equal('idempotency_unknown');
  });

  it('never guesses a recipient', async () => {
    const before = await newest();
    for (const to of [
      'Dale',
      '555-0110',
      '628 555 0178',
      '+1 415 555',
      `${DALE}, +14155550101`,
      'a@example.com b@example.com',
    ]) {
      expect((await refusal(to, 'Hello')).code, to).to.equal('invalid_params');
    }
    expect((await refusal('Family', 'Hello')).message).to.include(FAMILY);
    expect((await refusal('iMessage;+;chat1', 'Hello')).code).to.equal('not_found');
    expect(await newest()).to.equal(before);
  });

  it('sends nothing that is empty, and no file that the attachment rule refuses', async () => {
    const before = await newest();
    writeFileSync(join(folder, '.key'), 'private');
    expect((await refusal(DALE, ' ')).code).to.equal('invalid_params');
    expect((await refusal(FAMILY, 'Hi', { service: 'SMS' })).code).to.equal('invalid_params');
    expect((await refusal(DALE, 'Here', { attachments: [file, join(folder, '.key')] })).code).to.equal(
      'permission_denied',
    );
    expect(await newest()).to.equal(before);
  });

  it('previews every member in a dry run, and sends once for one key', async () => {
    const before = await newest();
    expect((await send(FAMILY, 'Soon', { dry_run: true })).participants).to.have.length(3);
    expect(await newest()).to.equal(before);
    const first = await send(FAMILY, 'Once', { idempotency_key: 'once' });
    await send(FAMILY, 'Once', { idempotency_key: 'once' });
    expect(await newest()).to.equal(first.message_ids[0]);
  });

  it('sends nothing to a group that someone joined while the person was asked', async () => {
    const before = await newest();
    const mcp = await bite.mcp({
      elicit() {
        const store = new MessageStore(bite.host.libraryDir);
        store.addMember(
          store.chats().find(({ guid }) => guid.endsWith('chat700800900')),
          'stranger@example.com',
        );
        store.close();
        return true;
      },
    });
    const result = await mcp.callTool({
      name: 'messages_send',
      arguments: { to: 'iMessage;+;chat700800900', text: 'Private' },
    });
    expect(result.content[0].text).to.include('The group changed');
    expect(await newest()).to.equal(before);
  });

  it("uses only terms of Messages' dictionary", async function () {
    testData(this);
    const { scripting, mac } = await startApp(bite.host, 'messages', sandboxMessages);
    mac.close();
    expect(termsNotInDictionary('messages', scripting)).to.be.empty;
  });

  describe('without Full Disk Access', () => {
    let denied;
    before(async () => {
      denied = await startBite({ home: bite.home, faults: 'no-disk-access' });
    });
    after(() => denied.close());

    it('lists chats without their last message, and says how to get it', async () => {
      const { chats, note } = await denied.call('messages_chats_recent', { person: '505 555 0102' });
      expect(chats.map(({ id, name, last_message }) => [id, name, last_message])).to.deep.equal([
        [FAMILY, 'Family', undefined],
      ]);
      expect(note).to.include('Full Disk Access');
      const first = await denied.call('messages_chats_recent', { limit: 1 });
      const second = await denied.call('messages_chats_recent', { limit: 1, cursor: first.next_cursor });
      expect([...first.chats, ...second.chats]).to.deep.equal(
        (await denied.call('messages_chats_recent', { limit: 2 })).chats,
      );
    });

    it('refuses history and unread counts with the exact fix, not as missing', async () => {
      const error = await denied.fails('messages_history', { chat_id: FAMILY });
      expect(error.code).to.equal('fda_required');
      expect(error.fix).to.include('Privacy_AllFiles');
      expect((await denied.fails('messages_chats_recent', { unread: true })).code).to.equal('fda_required');
    });

    it('sends, without claiming that it left', async () => {
      const result = await denied.call('messages_send', { to: DALE, text: 'Blind', attachments: [file] });
      expect(result).to.include({ status: 'unconfirmed' }).and.not.have.property('sent');
      const [words, sentFile] = await latest(`iMessage;-;${DALE}`, 2);
      expect([words.text, sentFile.failed, sentFile.attachments[0].bytes]).to.deep.equal(['Blind', undefined, 8]);
    });
  });

  it('does not send again after the helper dies', async () => {
    const dying = await startBite({ home: bite.home, faults: 'die-after-first-write' });
    const error = await dying.fails('messages_send', { to: DALE, text: 'Only once' }).finally(() => dying.close());
    expect(error.outcomeUnknown).to.be.true;
    expect((await bite.call('messages_history', { chat_id: DALE, text: 'Only once' })).messages).to.have.length(1);
  });
});

describe('confirming a send', () => {
  let mac;
  let chat;
  const sending = { target: { handle: DALE }, text: 'Look https://example.com', files: [] };
  const outcome = (write) => {
    const db = requireChatDb(mac.bite.host);
    const before = lastRow(db);
    write((text, columns, where = chat) => mac.store.add(where, { time: Date.now(), text, columns }));
    return confirm(db, sending, before, { timeLeft: () => 0, signal: new AbortController().signal }).catch(
      (error) => error,
    );
  };

  before(async () => {
    mac = await startOnStore();
    chat = mac.store.addChat({ members: [DALE], service: 'any' });
  });
  after(() => mac.close());

  it('accepts a text that Messages split at its link', async () => {
    expect(await outcome((add) => [add('Look'), add('https://example.com')])).to.have.length(2);
  });

  it('is not misled by another text, another chat, or a row that has not left', async () => {
    const other = mac.store.addChat({ members: ['+14155550101'] });
    for (const write of [
      (add) => add('Look'),
      (add) => add(sending.text, {}, other),
      (add) => add(sending.text, { is_sent: 0, is_delivered: 0 }),
    ]) {
      expect(await outcome(write)).to.include({ code: 'send_unconfirmed', outcomeUnknown: true });
    }
  });

  it('does not call a send that partly left safe to repeat', async () => {
    const error = await outcome((add) => [add('Look'), add('https://example.com', { error: 4 })]);
    expect(error).to.include({ code: 'send_failed', outcomeUnknown: true });
  });
});
