import { addDays, formatDay } from '@bite/kit/dates';
import { MessageStore } from '@bite/sandbox/messages';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { Tiktoken } from 'js-tiktoken/lite';
import ranks from 'js-tiktoken/ranks/o200k_base';
import { estimateTokens } from '../src/across/budget.ts';

const today = formatDay(Date.now());
const titles = (rows) => rows.map(({ title }) => title);
const statesOf = ({ coverage }) => Object.fromEntries(coverage.map(({ app, state }) => [app, state]));

describe('the tools that read across apps', () => {
  let bite;
  async function withFaults(faults, tool, input) {
    const faulty = await startBite({ home: bite.home, faults });
    return faulty.call(tool, input).finally(() => faulty.close());
  }

  before(async () => {
    bite = await startBite();
  });
  afterEach(() => bite.configure(''));
  after(() => bite.close());

  describe('person', () => {
    it('gives the same person for a name, any address and any number', async () => {
      const byName = await bite.call('person', { query: 'dale' });
      expect(byName.contact.org).to.equal('Summit Roofing');
      expect(byName.mail.map(({ from }) => from).join())
        .to.include('dale@summitroofing')
        .and.include('dale.kowalski@')
        .and.include('Alex');
      for (const query of ['Dale.Kowalski@example.com', '415.555.0111', 'D K <dale@summitroofing.example>']) {
        expect(await bite.call('person', { query }), query).to.deep.equal(byName);
      }
    });

    it('lists the candidates for an ambiguous name', async () => {
      const { code, message } = await bite.fails('person', { query: 'Sam' });
      expect(code).to.equal('ambiguous');
      expect(message).to.include('Sam Rivera').and.include('Sam Whitaker');
    });

    it('serves someone who has no card, and not the owner of a longer address', async () => {
      const airline = await bite.call('person', { query: 'bookings@atlanticair.example' });
      expect([airline.contact, airline.mail.length]).to.deep.equal([undefined, 1]);
      expect(airline.note).to.include('No card');
      expect((await bite.call('person', { query: 'kings@atlanticair.example' })).mail).to.be.empty;
    });

    it('does not say that a name without a card has no chats', async () => {
      const { chats, coverage } = await bite.call('person', { query: 'Atlantic Air' });
      expect(chats).to.equal(undefined);
      expect(coverage.find(({ app }) => app === 'messages').missing).to.include('number or address');
    });

    it('says so when Contacts cannot be read, and still finds texts by number', async () => {
      const result = await withFaults('deny:contacts', 'person', { query: '+14155550110' });
      expect(statesOf(result)).to.include({ contacts: 'unavailable', messages: 'live' });
      expect(result.messages).to.not.be.empty;
    });

    it('gives chats but no texts without Full Disk Access, and says so', async () => {
      bite.configure('auto_refresh_hours = 0');
      const result = await withFaults('no-disk-access', 'person', { query: 'Dale' });
      expect(statesOf(result)).to.include({ messages: 'unavailable', mail: 'live', notes: 'live' });
      expect([result.chats.length, result.messages]).to.deep.equal([2, undefined]);
    });

    it('leaves out a hidden chat', async () => {
      bite.configure('hide.chats = ["Dale Kowalski"]');
      expect(await bite.call('person', { query: 'Dale' }))
        .to.deep.include({ chats: [] })
        .and.not.have.property('messages');
    });
  });

  describe('brief', () => {
    it("gives another day's events and reminders", async () => {
      const date = addDays(today, 200);
      await bite.call('calendar_event_create', { title: 'Far event', start: `${date}T23:00` });
      await bite.call('reminders_create', { title: 'Far reminder', due: date });
      const brief = await bite.call('brief', { date });
      expect(titles(brief.events)).to.include('Far event').and.not.include('Aurora review');
      expect(titles(brief.due)).to.deep.equal(['Far reminder']);
    });

    it('covers every calendar, whatever the default is', async () => {
      const { events } = await bite.call('brief');
      const [{ calendar }] = (await bite.call('calendar_events_search', { text: 'Aurora review' })).events;
      bite.configure(`default_calendar = "${calendar}"`);
      expect((await bite.call('brief')).events).to.deep.equal(events);
    });

    it('names each app that it could not read, and gives no empty list for it', async () => {
      bite.configure('timeout_secs = 1\ndisabled_apps = ["messages"]');
      const brief = await withFaults('deny:reminders,hang:calendar', 'brief');
      expect(statesOf(brief)).to.deep.equal({
        calendar: 'unavailable',
        reminders: 'unavailable',
        mail: 'live',
        messages: 'unavailable',
      });
      expect(brief).to.have.property('unread_mail').and.not.be.empty;
      expect(brief).to.not.have.any.keys('events', 'due', 'overdue', 'unread_chats');
      expect(brief.coverage[1].fix).to.include('Privacy_Reminders');
    });

    it('says that mail is stale while Mail is closed', async () => {
      expect(statesOf(await withFaults('not-running:mail', 'brief')).mail).to.equal('stale');
    });

    it('stays under 2,000 tokens on a crowded day, and says what it left out', async () => {
      const hard = [
        '鬱蒼とした薔薇園で檸檬を齧る'.repeat(9),
        '🦩🪿🫎'.repeat(30),
        'Gesellschafterversammlung '.repeat(9),
        '6e6fdfc6-deb6-41b1-80d0-51879ea7be9f'.repeat(3),
        'ประชุมคณะกรรมการ'.repeat(6),
      ];
      const store = new MessageStore(bite.host.libraryDir);
      for (let n = 0; n < 20; n++) {
        const title = hard[n % hard.length];
        await bite.call('calendar_event_create', { title, start: `${today}T12:00`, location: title });
        await bite.call('reminders_create', { title, due: addDays(today, -(n % 2)) });
        const from = `caller${n}@example.com`;
        store.add(store.addChat({ members: [from] }), { from, time: Date.now(), text: title, unread: true });
      }
      store.close();
      const brief = await bite.call('brief');
      const tokenizer = new Tiktoken(ranks);
      expect(tokenizer.encode(JSON.stringify(brief)).length).to.be.within(1000, 1999);
      expect(brief.truncated).to.be.true;
      expect(brief.unread_chats.length + brief.left_out.unread_chats).to.equal(22);
      for (const list of ['events', 'due', 'overdue', 'unread_mail', 'unread_chats'])
        expect(brief[list], list).to.not.be.empty;
      for (const text of hard) expect(estimateTokens(text), text).to.be.at.least(tokenizer.encode(text).length);
    });
  });
});
