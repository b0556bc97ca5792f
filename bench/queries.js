// Queries in the generated mail's vocabulary, drawn afresh for each run and never twice.
import { randomInt } from 'node:crypto';
import { ACCOUNTS, corpusWord } from '@bite/sandbox/mail';
import { addDays, formatDay } from '@bite/kit/dates';

const VOCABULARY = 200_000;

export class Queries {
  #used = new Set();
  #messages;

  constructor(messages) {
    this.#messages = messages;
  }

  /** Of 100,000 messages, about 6,000 to 25,000 have it. */
  common() {
    return this.#fresh(() => word(60, 360));
  }

  /** About 15 to 25 messages have it, whatever their number. */
  rare() {
    const most = Math.min(VOCABULARY, Math.max(2000, 2 * this.#messages));
    return this.#fresh(() => word(most / 2, most));
  }

  twoWords() {
    return this.#fresh(() => `${word(400, 900)} ${word(900, 1500)}`);
  }

  phrase() {
    return this.#fresh(() => `"${word(10, 60)} ${word(10, 60)}"`);
  }

  subjectWord() {
    return this.#fresh(() => word(400, 1500));
  }

  /** An account and a year of its mail: from `since` up to, but not including, `before`. */
  filters() {
    const since = addDays(formatDay(Date.now()), -randomInt(400, 1700));
    return { account: this.account().name, since, before: addDays(since, 365) };
  }

  account() {
    const accounts = Object.values(ACCOUNTS);
    return accounts[randomInt(accounts.length)];
  }

  row() {
    return this.#fresh(() => randomInt(this.#messages) + 1);
  }

  /** Each kind of text query in turn. */
  mixed(round) {
    const kinds = ['common', 'rare', 'twoWords', 'phrase'];
    return this[kinds[round % kinds.length]]();
  }

  #fresh(draw) {
    for (let attempt = 0; attempt < 10_000; attempt++) {
      const query = draw();
      if (!this.#used.has(query)) return this.#used.add(query) && query;
    }
    throw new Error('The queries of one kind are used up.');
  }
}

const word = (fromRank, toRank) => corpusWord(randomInt(Math.floor(fromRank), toRank));
