import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { Random } from '../../sandbox/src/random.ts';
import { startOnStore } from './support.js';

const [DALE, SAM] = ['+14155550110', '+14155550101'];
const [MINUTE, DAY] = [60_000, 86_400_000];
const daysAgo = (days) => new Date(Date.now() - days * DAY).setHours(12, 30, 0, 0);

/** What an index does with a source's batches. */
class Mirror {
  entities = new Map();
  fullComparisons = 0;
  cursor;

  constructor(bite) {
    this.bite = bite;
    this.source = bite.host.plugins.find(({ name }) => name === 'messages').source;
  }

  /** Gives what was written. */
  async crawl(mostBatches = Number.POSITIVE_INFINITY) {
    const known = async () => {
      this.fullComparisons++;
      return new Map([...this.entities.values()].map(({ id, stamp }) => [id, stamp]));
    };
    const written = [];
    let batches = 0;
    for await (const batch of this.source.crawl(
      { cursor: this.cursor, known, options: {} },
      this.bite.context('messages'),
    )) {
      for (const id of batch.remove) this.entities.delete(id);
      for (const entity of batch.upsert) this.entities.set(entity.id, entity);
      written.push(...batch.upsert);
      this.cursor = batch.cursor ?? this.cursor;
      if (++batches >= mostBatches) break;
    }
    return written;
  }

  verify(ids = [...this.entities.keys()]) {
    return this.source.verify(ids, this.bite.context('messages'));
  }

  get bodies() {
    return [...this.entities.values()].map(({ body }) => body);
  }
}

describe("Messages' index source", () => {
  let mac;
  let chat;
  let mirror;
  const say = (time, text, more) => mac.store.add(chat, { from: DALE, time, text, ...more });
  /** As if Messages had last written yesterday. */
  function settle() {
    const [folder, time] = [join(mac.library, 'Messages'), new Date(daysAgo(1))];
    for (const file of readdirSync(folder)) utimesSync(join(folder, file), time, time);
  }

  beforeEach(async () => {
    mac = await startOnStore();
    chat = mac.store.addChat({ members: [DALE] });
    mirror = new Mirror(mac.bite);
  });
  afterEach(() => mac.close());

  it('keeps a question with its answer, and opens at the message that matched', async () => {
    say(daysAgo(5), 'Which colour?', { from: undefined });
    const answer = say(daysAgo(5) + MINUTE, 'Slate grey');
    say(daysAgo(5) + 2 * MINUTE, 'Good', { from: undefined });
    say(daysAgo(4), 'Another day');
    const [newer, passage] = await mirror.crawl();
    expect([newer.body, passage.body]).to.deep.equal([
      `${DALE}: Another day`,
      `Me: Which colour?\n${DALE}: Slate grey\nMe: Good`,
    ]);
    expect(passage).to.deep.include({ containers: [chat.guid], people: [DALE] });
    const open = mirror.source.locate(passage, passage.body.indexOf('grey'));
    expect(open).to.include({ chat_id: chat.guid, around: String(answer.row) });
    expect((await mac.bite.call('messages_history', { ...open, limit: 1 })).messages[0].text).to.equal('Slate grey');
  });

  it('finds a new message, a new chat and a recent edit without comparing everything', async () => {
    say(daysAgo(100), 'long ago');
    const recent = say(daysAgo(1), 'typo');
    await mirror.crawl();
    expect(await mirror.crawl()).to.be.empty;
    mac.store.edit(recent, 'mended');
    mac.store.add(mac.store.addChat({ members: [SAM] }), { from: SAM, time: Date.now(), text: 'hello' });
    expect((await mirror.crawl()).map(({ body }) => body)).to.deep.equal([`${SAM}: hello`, `${DALE}: mended`]);
    expect([mirror.entities.size, mirror.fullComparisons]).to.deep.equal([3, 1]);
  });

  it('asks Contacts for names only once chat.db has changed', async () => {
    const asked = [];
    mac.bite.host.hooks.nameHandles.tap({ name: 'count', stage: -1 }, (handles) => void asked.push(handles));
    say(daysAgo(3), 'first');
    settle();
    await mirror.crawl();
    await mirror.crawl();
    expect(asked).to.have.length(1);
    say(Date.now(), 'second');
    expect([(await mirror.crawl()).length, asked.length]).to.deep.equal([1, 2]);
  });

  it('finds an edit to a message that thousands have followed', async () => {
    const old = say(daysAgo(400), 'typo');
    mac.store.database.exec("UPDATE sqlite_sequence SET seq = 50000 WHERE name = 'message'");
    say(daysAgo(1), 'lately');
    await mirror.crawl();
    mac.store.edit(old, 'mended');
    expect((await mirror.crawl()).map(({ body }) => body)).to.deep.equal([`${DALE}: mended`]);
    expect(mirror.bodies).to.have.length(2);
  });

  it('withdraws a hit whose words were deleted or unsent, but not one that the chat went on from', async () => {
    const [, deleted, unsent] = [3, 2, 1].map((days) => {
      say(daysAgo(days), 'before');
      const middle = say(daysAgo(days) + MINUTE, 'secret');
      say(daysAgo(days) + 2 * MINUTE, 'after');
      return middle;
    });
    const [, , kept] = await mirror.crawl();
    say(daysAgo(3) + 3 * MINUTE, 'more');
    mac.store.delete(chat, deleted);
    mac.store.unsend(unsent);
    expect([...(await mirror.verify())]).to.deep.equal([[kept.id, { unread: false }]]);
  });

  it('drops a chat that is hidden, and takes it again when it is shown', async () => {
    say(daysAgo(50), 'private');
    say(daysAgo(0), 'private too');
    settle();
    await mirror.crawl();
    mac.bite.configure('hide.chats = ["(415) 555-0110"]');
    await mac.bite.call('messages_chats_recent');
    expect(await mirror.verify()).to.be.empty;
    await mirror.crawl();
    expect(mirror.bodies).to.be.empty;
    mac.bite.configure('');
    await mac.bite.call('messages_chats_recent');
    expect(await mirror.crawl()).to.have.length(2);
  });

  it('keeps every passage through a rebuild that blanks the stamps', async () => {
    say(daysAgo(50), 'kept');
    const [passage] = await mirror.crawl();
    mirror.entities.set(passage.id, { ...passage, stamp: '' });
    mirror.cursor = undefined;
    await mirror.crawl();
    expect([...mirror.entities.values()]).to.deep.equal([passage]);
  });

  it('yields a long history newest first, and goes on where a crawl was cut off', async () => {
    mac.store.transaction(() => {
      for (let n = 0; n < 12_000; n++) say(daysAgo(10) - n * 5 * MINUTE, '', { columns: { text: `n${n}` } });
    });
    const first = await mirror.crawl(1);
    const rest = await mirror.crawl();
    expect(rest[0].date).to.be.below(first.at(-1).date);
    expect([...first, ...rest].flatMap(({ extra }) => extra.rows)).to.have.length(12_000);
  });

  it('equals a fresh crawl after any mix of arrivals, edits, unsends, deletions, reads and renames', async () => {
    const random = new Random(7);
    const group = mac.store.addChat({ members: [DALE, SAM], token: 'chat1' });
    const live = [];
    const take = () => live.splice(random.int(0, live.length - 1), 1)[0];
    const sql = (text) => mac.store.database.exec(text);
    const arrive = (step) => {
      const where = random.pick([chat, group]);
      const time = daysAgo(random.pick([1, 1, 1, 2, 3, 40])) + random.int(-300, 300) * MINUTE;
      live.push([where, mac.store.add(where, { from: DALE, time, text: `word${step}`, unread: random.chance(0.3) })]);
    };
    const changes = [
      (step) => mac.store.edit(take()[1], `edit${step}`),
      () => mac.store.unsend(take()[1]),
      () => mac.store.delete(...take()),
      () => sql(`DELETE FROM chat_message_join WHERE message_id = ${take()[1].row}`),
      () => sql(`UPDATE message SET is_read = 1 WHERE ROWID = ${random.pick(live)[1].row}`),
      (step) => sql(`UPDATE chat SET display_name = 'Name ${step}' WHERE ROWID = ${group.row}`),
      () =>
        sql(`INSERT INTO chat_message_join SELECT chat_id, message_id, date FROM chat_recoverable_message_join
          JOIN message ON message.ROWID = message_id; DELETE FROM chat_recoverable_message_join`),
    ];
    for (let step = 0; step < 120; step++) {
      (live.length < 5 || random.chance(0.5) ? arrive : random.pick(changes))(step);
      if (random.chance(0.3)) continue;
      await mirror.crawl();
      const fresh = new Mirror(mac.bite);
      await fresh.crawl();
      expect(Object.fromEntries(mirror.entities), `step ${step}`).to.deep.equal(Object.fromEntries(fresh.entities));
      expect((await mirror.verify()).size).to.equal(fresh.entities.size);
    }
  });
});
