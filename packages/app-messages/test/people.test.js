import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startBite } from 'bite/testing';
import { expect } from 'chai';

const DOCTOR = '+14155550140';

describe('Messages with Contacts', () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  after(() => bite.close());

  it('shows names, and finds a chat by one', async () => {
    const { chat, messages } = await bite.call('messages_history', { chat_id: 'dale' });
    expect(chat).to.deep.include({ name: 'Dale Kowalski', participants: ['Dale Kowalski <+14155550110>'] });
    expect(new Set(messages.map(({ from }) => from))).to.have.keys('Dale Kowalski', 'Me');
  });

  it("finds a person's chats and groups from their email address", async () => {
    const { chats } = await bite.call('messages_chats_recent', { person: 'priya.n@example.org' });
    expect(chats.map(({ name }) => name)).to.deep.equal(['Priya Natarajan', 'Priya Natarajan, Marcus Bell']);
  });

  it('lists the candidates for a name that two contacts share', async () => {
    const { code, message } = await bite.fails('messages_history', { chat_id: 'Sam' });
    expect(code).to.equal('ambiguous');
    expect(message).to.include('Sam Rivera').and.include('Sam Whitaker');
  });

  it('shows numbers where Contacts is denied', async () => {
    const denied = await startBite({ home: bite.home, faults: 'deny:contacts' });
    const { chat } = await denied.call('messages_history', { chat_id: DOCTOR }).finally(() => denied.close());
    expect(chat.name).to.equal(DOCTOR);
  });

  it('serves the three verbs of the command line', async () => {
    expect((await bite.cli(['messages', 'send', '+1 212 555 0121', 'From a terminal'])).json.sent).to.be.true;
    const [chats, history] = await Promise.all([
      bite.cli(['messages', 'chats', '--limit', '1']),
      bite.cli(['messages', 'history', 'Marcus Bell', '--limit', '1']),
    ]);
    expect([chats.json.chats[0].name, history.json.messages[0].text]).to.deep.equal(['Marcus Bell', 'From a terminal']);
  });

  describe('a hidden chat', () => {
    afterEach(() => bite.configure(''));

    for (const name of ['Amara Okafor', '(415) 555-0140', `iMessage;-;${DOCTOR}`]) {
      it(`named as ${name} is gone from lists, history, sends and the journal`, async () => {
        await bite.call('messages_send', { to: DOCTOR, text: 'About my biopsy', idempotency_key: name });
        bite.configure(`hide.chats = ["${name}"]`);
        expect(JSON.stringify(await bite.call('messages_chats_recent', { limit: 200 }))).to.not.include('0140');
        const missing = await bite.fails('messages_history', { chat_id: 'SMS;-;+14155550177' });
        const hidden = await bite.fails('messages_history', { chat_id: `SMS;-;${DOCTOR}` });
        expect(hidden.message).to.equal(missing.message.replace('0177', '0140'));
        expect((await bite.fails('messages_history', { chat_id: DOCTOR })).code).to.equal('not_found');
        expect((await bite.fails('messages_send', { to: DOCTOR, text: 'Hello' })).code).to.equal('not_found');
        expect(JSON.stringify(await bite.call('activity'))).to.not.include('Okafor');
        const own = readdirSync(bite.host.stateDir, { withFileTypes: true }).filter((entry) => entry.isFile());
        expect(own).to.not.be.empty;
        for (const file of own)
          expect(readFileSync(join(file.parentPath, file.name)).includes('5550140'), file.name).to.be.false;
      });
    }

    it('is hidden without Full Disk Access too', async () => {
      bite.configure('hide.chats = ["family"]');
      const denied = await startBite({ home: bite.home, faults: 'no-disk-access' });
      const { chats } = await denied.call('messages_chats_recent').finally(() => denied.close());
      expect(chats.map(({ name }) => name))
        .to.include('Book club')
        .and.not.include('Family');
    });

    it('stops Messages when its name matches nothing', async () => {
      bite.configure('hide.chats = ["Famly"]');
      expect((await bite.fails('messages_chats_recent')).code).to.equal('config_error');
    });
  });
});
