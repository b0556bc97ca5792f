import { DAY_MS } from '@bite/kit/dates';
import { Random } from '../random.ts';
import type { MessageStore } from './store.ts';

const WORDS = `the you and are for see can will that what when just now here there today tomorrow tonight later soon
  home work lunch dinner coffee train late early sorry thanks great sure maybe call bring meet leaving running back
  weekend ticket parking weather garden birthday picture recipe concert holiday football umbrella library`.split(/\s+/);

const MESSAGES_PER_CHAT = 500;
const MESSAGES_PER_DAY = 300;
const MEAN_BURST = 8;
const LIKE = 2001;

/** Years of small talk that end a month ago. A few chats have most of it, as in a real store. */
export function addFiller(store: MessageStore, count: number, seed: number = 1): void {
  const random = new Random(seed);
  const handleOf = (number: number): string =>
    `+1${600 + Math.floor(number / 100)}55501${String(number % 100).padStart(2, '0')}`;
  const size = Math.ceil(count / MESSAGES_PER_CHAT);
  const chats = Array.from({ length: size }, (_, number) => {
    const isGroup = number % 10 === 1;
    const members = (isGroup ? [0, 1, 2, 3] : [0]).map((offset) => handleOf(number + offset));
    return { members, chat: store.addChat({ members, token: isGroup ? `chat9${number}` : undefined }) };
  });
  const end = Date.now() - 30 * DAY_MS;
  for (let written = 0; written < count; ) {
    const { chat, members } = chats[Math.floor(size ** random.next()) - 1] ?? random.pick(chats);
    let time = end - ((count - written) / MESSAGES_PER_DAY) * DAY_MS;
    for (let left = Math.ceil(random.logNormal(MEAN_BURST, 0.8)); left > 0 && written < count; left--) {
      time += random.int(35_000, 120_000);
      const text = Array.from({ length: Math.ceil(random.logNormal(8, 0.7)) }, () => random.pick(WORDS)).join(' ');
      const files = random.chance(0.04) ? [{ name: `IMG_${written}.jpeg`, type: 'image/jpeg' }] : [];
      const from = random.chance(0.55) ? random.pick(members) : undefined;
      const message = store.add(chat, { from, time, text, files });
      written++;
      if (random.chance(0.005)) store.edit(message, `${text}!`);
      if (written < count && random.chance(0.06)) {
        store.react(chat, message, from ? undefined : random.pick(members), LIKE);
        written++;
      }
    }
  }
}
