import { DAY_MS } from '@bite/kit/dates';
import { cast, type Person, story } from '../cast.ts';
import type { Chat, MessageStore, NewMessage, Written } from './store.ts';

/** A number that is not on iMessage, so that a send to it fails unless it goes as SMS. */
export const NOT_ON_IMESSAGE = '+14155550199';
/** A group for which Messages reports success and writes only a stray row, as macOS 26 can. */
export const LOSSY_GROUP = 'chat400500600';
/** A direct chat whose id scripting does not know. */
export const UNSCRIPTABLE_CHAT = `iMessage;-;${cast.accountant.phones[0]}`;

const MINUTE_MS = 60_000;
const [LOVE, LIKE, LAUGH, REMOVE_LIKE] = [2000, 2001, 2003, 3001];

const mobile = (person: Person): string => person.phones[0];

/** Tells one chat's story, a minute or two for each message. */
class Talk {
  readonly chat: Chat;
  readonly #store: MessageStore;
  #time = 0;

  constructor(store: MessageStore, chat: Chat) {
    this.#store = store;
    this.chat = chat;
  }

  daysAgo(days: number): this {
    this.#time = new Date(Date.now() - days * DAY_MS).setHours(10, 0, 0, 0) + this.chat.row * 7 * MINUTE_MS;
    return this;
  }

  minutesAgo(minutes: number): this {
    this.#time = Date.now() - minutes * MINUTE_MS;
    return this;
  }

  from(handle: string | undefined, text: string, more: Partial<NewMessage> = {}): Written {
    this.#time += 2 * MINUTE_MS;
    return this.#store.add(this.chat, { from: handle, time: this.#time, text, ...more });
  }

  me(text: string, more: Partial<NewMessage> = {}): Written {
    return this.from(undefined, text, more);
  }
}

const direct = (store: MessageStore, handle: string, service?: string): Talk =>
  new Talk(store, store.addChat({ members: [handle], service }));

function roof(store: MessageStore): void {
  const dale = mobile(cast.roofer);
  direct(store, dale, 'SMS')
    .daysAgo(400)
    .from(dale, 'Gutters are cleared. Keep an eye on the roof by the chimney. Dale');
  const talk = direct(store, dale).daysAgo(9);
  talk.me('Morning Dale, how does it look up there?');
  talk.from(dale, 'The roof decking is sound, so no extra cost for plywood.', {
    files: [{ name: 'IMG_2041.jpeg', type: 'image/jpeg' }],
  });
  store.edit(talk.from(dale, 'The quote stays at $8,540.'), `The quote stays at ${story.roof.quote}.`);
  store.react(talk.chat, talk.me('That is a relief, thank you.'), dale, LIKE);
  const transcript = 'It is Dale. The shingles arrive the day before we start, so please keep the driveway clear.';
  talk.daysAgo(3).from(dale, '', { files: [{ name: 'Audio Message.caf', transcript }] });
  talk.minutesAgo(95).from(dale, 'Have you picked a colour for the roof? I need it by Friday.', { unread: true });
}

function family(store: MessageStore): void {
  const [sam, ines, mateo] = [mobile(cast.partner), mobile(cast.mother), mobile(cast.brother)];
  const talk = new Talk(store, store.addChat({ members: [sam, ines, mateo], token: 'chat100200300', title: 'Family' }));
  talk.daysAgo(60).from(sam, '', { columns: { item_type: 1, other_handle: store.handle(mateo, 'iMessage') } });
  talk.from(sam, '', { columns: { item_type: 2, group_title: 'Family' } });
  store.react(talk.chat, talk.from(mateo, 'Finally let in 🎉'), ines, LAUGH);
  const news = talk.daysAgo(5).me(`We are thinking of ${story.trip.city} next month!`);
  store.react(talk.chat, news, ines, LOVE);
  store.react(talk.chat, news, mateo, LIKE);
  store.react(talk.chat, news, mateo, REMOVE_LIKE);
  talk.from(mateo, 'Who feeds the cat?');
  talk.from(ines, '¡Qué ilusión! Bring back pastéis de nata.', { columns: { thread_originator_guid: news.guid } });
  store.unsend(talk.from(mateo, 'Do not tell Mum about the surprise party'));
  const packing = Buffer.from('Passports\nAdapters\nWalking shoes\n');
  talk.from(sam, 'A start on the list', { files: [{ name: 'packing.txt', type: 'text/plain', bytes: packing }] });
  talk.minutesAgo(50).from(ines, 'Send me the flight times when you have them.', { unread: true });
  talk.from(mateo, 'I can drive you to the airport.', { unread: true });
}

function work(store: MessageStore): void {
  const [priya, marcus] = [mobile(cast.london), mobile(cast.newYork)];
  const withPriya = direct(store, priya).daysAgo(2);
  withPriya.from(priya, `The ${story.project} load test passed. I will bring the numbers to the review.`);
  withPriya.me('Brilliant. Put them first on the agenda.');
  direct(store, marcus)
    .daysAgo(1)
    .from(marcus, `Two customers asked for the ${story.project} launch date. Can we name one?`);
  const team = new Talk(store, store.addChat({ members: [priya, marcus], token: 'chat700800900' })).daysAgo(14);
  team.from(marcus, 'Landed. Where is dinner?');
  team.from(priya, 'The place by the station, at seven.');
  const yuki = cast.customer.emails[0];
  direct(store, yuki).daysAgo(20).from(yuki, '来週の打ち合わせ、よろしくお願いします。');
}

function others(store: MessageStore): void {
  const [sam, doctor, jose] = [mobile(cast.partner), mobile(cast.doctor), mobile(cast.friend)];
  const home = direct(store, sam).daysAgo(1);
  home.from(sam, 'Can you pick up oat milk?');
  store.delete(home.chat, home.from(sam, 'The spare key is under the blue flowerpot'));
  home.me('On my way.');
  direct(store, doctor, 'SMS').daysAgo(6).from(doctor, 'Bayside Clinic: your blood test results are ready.');
  direct(store, mobile(cast.accountant)).daysAgo(25).me('The receipts are in the post.');
  direct(store, '55501', 'SMS').daysAgo(4).from('55501', 'Your verification code is 481516.');
  const members = [jose, mobile(cast.neighbour)];
  const club = new Talk(store, store.addChat({ members, token: LOSSY_GROUP, title: 'Book club' })).daysAgo(11);
  club.from(jose, 'Next up: something short, please.');
}

export function seedChats(store: MessageStore): void {
  for (const tell of [roof, family, work, others]) tell(store);
}
