import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MessageStore, seedChats } from '@bite/sandbox/messages';
import { expect } from 'chai';
import { startOnStore, testData, textsOf } from './support.js';

const DALE = '+14155550110';
const [SAM, INES, MATEO] = ['+14155550101', '+15055550102', '+15035550103'];

for (const version of ['the sandbox', 'macos13', 'macos15', 'macos26']) {
  describe(`reading chat.db with the schema of ${version}`, () => {
    let mac;
    const history = (chat_id, more) => mac.bite.call('messages_history', { chat_id, ...more });
    const find = async (chat, start) => (await history(chat)).messages.find(({ text }) => text?.startsWith(start));

    before(async function () {
      const schema =
        version === 'the sandbox'
          ? undefined
          : readFileSync(testData(this, 'schema', `chat-db-${version}.sql`), 'utf8');
      mac = await startOnStore({ schema });
      mac.store.transaction(() => seedChats(mac.store));
    });
    after(() => mac?.close());

    it('lists chats newest first, with unread counts and last messages', async () => {
      const { chats } = await mac.bite.call('messages_chats_recent', { limit: 2 });
      expect(chats.map(({ name, unread, last_message: last }) => [name, unread, last.from, last.text])).to.deep.equal([
        ['Family', 2, MATEO, 'I can drive you to the airport.'],
        [DALE, 1, DALE, 'Have you picked a colour for the roof? I need it by Friday.'],
      ]);
      expect(chats[0]).to.deep.include({ group: true, participants: [SAM, INES, MATEO] });
    });

    it('shows an edit in its newest wording, and an unsent message without its words', async () => {
      expect(await find(DALE, 'The quote')).to.include({ text: 'The quote stays at $8,450.', edited: true });
      const unsent = (await history('Family')).messages.filter((message) => message.unsent);
      expect(unsent).to.have.length(1);
      expect(unsent[0]).to.include({ from: MATEO }).and.not.have.property('text');
    });

    it('folds tapbacks into their message, less those taken back', async () => {
      expect((await find('Family', 'We are')).reactions).to.deep.equal([{ type: 'love', from: INES }]);
      expect(textsOf(await history('Family')).join()).to.not.include('Reacted');
    });

    it('ties a reply to its original', async () => {
      expect((await find('Family', '¡Qué')).reply_to).to.equal((await find('Family', 'We are')).id);
    });

    it('gives transcripts, group events, and a path only for a file that is there', async () => {
      expect(await find(DALE, 'It is Dale')).to.include({ transcribed: true });
      const [added, renamed] = (await history('Family')).messages;
      expect(added).to.include({ event: 'added', from: SAM, text: `added ${MATEO}` });
      expect(renamed).to.include({ event: 'renamed', text: 'named the group "Family"' });
      expect(readFileSync((await find('Family', 'A start')).attachments[0].path, 'utf8')).to.include('Passports');
      expect((await find(DALE, 'The roof decking')).attachments).to.deep.equal([
        { name: 'IMG_2041.jpeg', type: 'image/jpeg' },
      ]);
    });

    it('leaves out Recently Deleted', async () => {
      expect(textsOf(await history(SAM))).to.deep.equal(['Can you pick up oat milk?', 'On my way.']);
      expect((await history(SAM, { text: 'flowerpot' })).messages).to.be.empty;
    });

    it("finds a chat from a number in any format, and merges one person's services", async () => {
      for (const number of [
        '(415) 555-0110',
        '+1 415.555.0110',
        '1-415-555-0110',
        'tel:+14155550110',
        `Dale <${DALE}>`,
      ]) {
        expect(textsOf(await history(number))[0], number).to.match(/^Gutters/);
      }
      expect((await history('020 7946 0120')).chat.id).to.equal('iMessage;-;+442079460120');
      expect((await history('Yuki.Tanaka@Sakura-Trading.example')).messages).to.have.length(1);
      expect((await history(`SMS;-;${DALE}`)).messages).to.have.length(1);
    });
  });
}

describe('messages_history', () => {
  const START = Date.parse('2024-03-01T00:30');
  const HOUR = 3_600_000;
  let mac;
  let written;
  let members = 0;
  const history = (more) => mac.bite.call('messages_history', { chat_id: DALE, ...more });
  const numbers = (page) => textsOf(page).map((text) => Number.parseInt(text));
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const newChat = () => mac.store.addChat({ members: [`person${++members}@example.com`] });
  const read = async (chat, more) => (await history({ chat_id: chat.guid, ...more })).messages;

  before(async () => {
    mac = await startOnStore();
    const chats = ['iMessage', 'SMS'].map((service) => mac.store.addChat({ members: [DALE], service }));
    // Three to an hour with equal dates, and the hours written newest first, as iCloud fills a store.
    const order = range(0, 1199).sort((a, b) => Math.floor(b / 3) - Math.floor(a / 3) || a - b);
    written = [];
    mac.store.transaction(() => {
      for (const n of order) {
        const text = n % 550 === 0 ? `${n} Crème Brûlée` : `${n}`;
        written[n] = mac.store.add(chats[n % 2], { from: DALE, time: START + Math.floor(n / 3) * HOUR, text });
      }
    });
  });
  after(() => mac.close());

  it('pages back to the first message, missing and repeating none', async () => {
    const seen = [];
    let page = {};
    do {
      page = await history({ limit: 200, cursor: page.next_cursor });
      seen.unshift(...numbers(page));
      expect(page.truncated).to.equal(page.next_cursor !== undefined);
    } while (page.next_cursor);
    expect(seen).to.deep.equal(range(0, 1199));
  });

  it('takes a day as both bounds to mean that whole local day', async () => {
    expect(numbers(await history({ since: '2024-03-02', until: '2024-03-02' }))).to.deep.equal(range(72, 143));
    expect((await history({ until: '1999-01-01' })).messages).to.be.empty;
    expect((await history({ since: '9999-01-01' })).messages).to.be.empty;
  });

  it('filters by text before it cuts, whatever the case and accents', async () => {
    const first = await history({ text: 'creme brulee', limit: 2 });
    expect(numbers(first)).to.deep.equal([550, 1100]);
    const second = await history({ text: 'creme brulee', limit: 2, cursor: first.next_cursor });
    expect([numbers(second), second.truncated]).to.deep.equal([[0], false]);
  });

  it('opens around a message, and pages both ways from there', async () => {
    const around = String(written[601].row);
    const page = await history({ around, limit: 5 });
    expect(numbers(page)).to.deep.equal(range(599, 603));
    expect(numbers(await history({ cursor: page.next_cursor, limit: 2 }))).to.deep.equal([597, 598]);
    expect(numbers(await history({ cursor: page.newer_cursor, limit: 2 }))).to.deep.equal([604, 605]);
    expect(numbers(await history({ around, limit: 1 }))).to.deep.equal([601]);
  });

  it('refuses what it cannot use', async () => {
    const codeOf = async (more) => (await mac.bite.fails('messages_history', { chat_id: DALE, ...more })).code;
    const elsewhere = mac.store.add(newChat(), { time: START, text: 'other' });
    expect(await codeOf({ around: String(elsewhere.row) })).to.equal('not_found');
    expect(await codeOf({ chat_id: '+14155550177' })).to.equal('not_found');
    expect(await codeOf({ chat_id: "' OR 1=1 --" })).to.equal('not_found');
    expect(await codeOf({ cursor: 'nonsense' })).to.equal('invalid_params');
    expect(await codeOf({ since: '2024-03-02', until: '2024-03-01' })).to.equal('invalid_params');
  });

  it('lists the candidates for a name or a number that fits several chats', async () => {
    for (const token of ['chat1', 'chat2']) mac.store.addChat({ members: [SAM], token, title: 'Trip' });
    expect((await mac.bite.fails('messages_history', { chat_id: 'trip' })).message)
      .to.include('chat1')
      .and.include('chat2');
    for (const member of ['+12079460120', '+442079460120']) mac.store.addChat({ members: [member] });
    expect((await mac.bite.fails('messages_history', { chat_id: '2079460120' })).code).to.equal('ambiguous');
  });

  it("gives each person's newest tapback, by name or emoji, however it names its message", async () => {
    const chat = mac.store.addChat({ members: [SAM, INES], token: 'chat3' });
    const target = mac.store.add(chat, { time: START, text: 'hello', columns: { part_count: 3 } });
    mac.store.react(chat, target, SAM, 2001);
    mac.store.react(chat, target, SAM, 2006, { associated_message_emoji: '🌮' });
    mac.store.react(chat, target, SAM, 3001);
    mac.store.react(chat, target, INES, 2005, { associated_message_guid: `bp:${target.guid}` });
    mac.store.react(chat, target, undefined, 2004, { associated_message_guid: `p:2/${target.guid}` });
    mac.store.react(chat, target, INES, 1000, { associated_message_guid: target.guid });
    mac.store.delete(chat, mac.store.react(chat, target, INES, 2002));
    expect((await read(chat))[0].reactions.map(({ from, type }) => `${from} ${type}`)).to.deep.equal([
      `${SAM} 🌮`,
      `${INES} question`,
      'Me emphasize',
      `${INES} sticker`,
    ]);
  });

  it('shows a message that is still in the write-ahead log', async () => {
    const chat = newChat();
    mac.store.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    mac.store.add(chat, { time: START, text: 'just now' });
    expect((await read(chat)).map(({ text }) => text)).to.eql(['just now']);
    expect(mac.store.database.prepare('PRAGMA wal_checkpoint').get().log).to.be.above(0);
  });

  it('reads dates that an old system wrote in seconds', async () => {
    const chat = newChat();
    const { row } = mac.store.add(chat, { time: START, text: 'old' });
    mac.store.add(chat, { time: START, text: 'new' });
    mac.store.database.exec(`UPDATE message SET date = 400000000 WHERE ROWID = ${row};
      UPDATE chat_message_join SET message_date = 400000000 WHERE message_id = ${row}`);
    const [old, ...others] = await read(chat, { since: '2013-01-01', until: '2013-12-31' });
    expect([Date.parse(old.time), others]).to.deep.equal([Date.parse('2013-09-04T15:06:40Z'), []]);
    expect(await read(chat, { since: '2013-01-01' })).to.have.length(2);
  });

  it('marks failed, scheduled and app messages, and shows subjects and the plain text column', async () => {
    const chat = newChat();
    const add = (columns) => mac.store.add(chat, { time: START, columns });
    add({ text: 'plain', subject: 'About', error: 22 });
    add({
      schedule_type: 2,
      is_sent: 0,
      balloon_bundle_id: 'com.apple.messages.MSMessageExtensionBalloonPlugin:0:com.example.game',
    });
    const [failed, scheduled] = await read(chat);
    expect(failed).to.include({ text: 'plain', subject: 'About', failed: true, from_me: true });
    expect(scheduled).to.include({ scheduled: true, app: 'com.example.game' });
  });

  it('ends a page early among huge texts, and cuts only one past the limit', async () => {
    const chat = newChat();
    for (const length of [150_000, 30_000, 30_000]) mac.store.add(chat, { time: START, text: 'x'.repeat(length) });
    const lengths = [];
    for (let page = { next_cursor: undefined, truncated: true }; page.truncated; ) {
      page = await history({ chat_id: chat.guid, cursor: page.next_cursor });
      lengths.push(page.messages.map((message) => [message.text.length, message.text_truncated]));
    }
    expect(lengths).to.deep.equal([[[30_000, undefined]], [[30_000, undefined]], [[100_000, true]]]);
  });

  it("gives no path that leads out of Messages' folder", async () => {
    const chat = newChat();
    writeFileSync(join(mac.library, 'secret'), 'x');
    mac.store.add(chat, { time: START, files: [{ name: '../../../secret' }] });
    expect((await read(chat))[0].attachments[0]).to.not.have.property('path');
  });

  it('does not count as unread what was read on another device', async () => {
    const chat = newChat();
    const unread = async () =>
      (await mac.bite.call('messages_chats_recent', { unread: true })).chats.map(({ id }) => id);
    mac.store.add(chat, { from: SAM, time: START, text: 'hi', unread: true });
    expect(await unread()).to.deep.equal([chat.guid]);
    mac.store.database.exec('UPDATE chat SET last_read_message_timestamp = (SELECT max(date) FROM message)');
    expect(await unread()).to.be.empty;
  });

  it('pages through all chats that have messages', async () => {
    const { chats } = await mac.bite.call('messages_chats_recent', { limit: 200 });
    const seen = [];
    for (let page = { truncated: true }; page.truncated; ) {
      page = await mac.bite.call('messages_chats_recent', { limit: 1, cursor: page.next_cursor });
      seen.push(...page.chats);
    }
    expect(seen).to.deep.equal(chats).and.have.length.above(1);
  });
});

describe('a chat.db that is not as usual', () => {
  let mac;
  afterEach(() => mac?.close());

  it('reads the rows of a real store once they have a chat, and none before', async function () {
    const sample = testData(this, 'samples/imessage-exporter');
    const { messages, attachments } = JSON.parse(readFileSync(join(sample, 'expected.json'), 'utf8'))['chat.db']
      .derived;
    mac = await startOnStore({
      before(library) {
        mkdirSync(join(library, 'Messages'));
        writeFileSync(join(library, 'Messages/chat.db'), readFileSync(join(sample, 'chat.db')));
      },
    });
    expect((await mac.bite.call('messages_chats_recent')).chats).to.be.empty;
    const chat = mac.store.addChat({ members: [DALE] });
    mac.store.database.exec(`INSERT INTO chat_message_join SELECT ${chat.row}, ROWID, date FROM message`);
    const read = (await mac.bite.call('messages_history', { chat_id: DALE })).messages;
    expect(read.map(({ id, text, time, from_me }) => [id, text, Date.parse(time), from_me])).to.deep.equal(
      messages.map((row) => [
        `${row.rowid}`,
        row.body_text,
        Date.parse(`${row.date_utc.slice(0, 19)}Z`),
        row.is_from_me === 1,
      ]),
    );
    expect(read[1].attachments[0]).to.include({ type: attachments[0].mime_type, bytes: attachments[0].total_bytes });
  });

  it('orders and pages chats by their last message, not by a later tapback or vote', async () => {
    mac = await startOnStore();
    const start = Date.now() - 60_000;
    for (const [at, from] of [DALE, SAM, INES].entries()) {
      const chat = mac.store.addChat({ members: [from] });
      mac.store.add(chat, { from, time: start + at * 1000, text: `text ${at}` });
      const columns = { associated_message_type: [2000, 4000, 2001][at] };
      mac.store.add(chat, { from, time: start + (9 - at) * 1000, text: ' ', columns });
    }
    const first = await mac.bite.call('messages_chats_recent', { limit: 2 });
    const rest = await mac.bite.call('messages_chats_recent', { cursor: first.next_cursor });
    const texts = [...first.chats, ...rest.chats].map(({ last_message: last }) => last.text);
    expect(texts).to.deep.equal(['text 2', 'text 1', 'text 0']);
  });

  it("shows an app's line without the tokens that stand for names", async () => {
    mac = await startOnStore();
    const text = '$(kIMTranscriptPluginBreadcrumbTextReceiverIdentifier) completed a workout.';
    const columns = { balloon_bundle_id: 'com.apple.ActivityMessagesApp.MessagesExtension' };
    mac.store.add(mac.store.addChat({ members: [DALE] }), { from: DALE, time: Date.now(), text, columns });
    const history = await mac.bite.call('messages_history', { chat_id: DALE });
    expect(textsOf(history)).to.deep.equal(['[Receiver] completed a workout.']);
  });

  it('follows a store that was replaced, and names one that is damaged or gone', async () => {
    mac = await startOnStore();
    const path = join(mac.library, 'Messages/chat.db');
    expect((await mac.bite.call('messages_chats_recent')).chats).to.be.empty;
    const other = new MessageStore(join(mac.library, 'other'));
    other.add(other.addChat({ members: [DALE] }), { time: Date.now(), text: 'restored' });
    other.close();
    renameSync(join(mac.library, 'Messages'), join(mac.library, 'first'));
    renameSync(join(mac.library, 'other/Messages'), join(mac.library, 'Messages'));
    expect(textsOf(await mac.bite.call('messages_history', { chat_id: DALE }))).to.deep.equal(['restored']);

    renameSync(join(mac.library, 'Messages'), join(mac.library, 'second'));
    expect((await mac.bite.fails('messages_chats_recent')).message).to.include('has no Messages/chat.db');
    mkdirSync(join(mac.library, 'Messages'));
    writeFileSync(path, readFileSync(join(mac.library, 'second/chat.db')).subarray(0, 6000));
    expect((await mac.bite.fails('messages_chats_recent')).message).to.include('chat.db cannot be read');
  });
});
