import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cast, me } from '../cast.ts';
import { ACCOUNTS } from './accounts.ts';
import { type CorpusOptions, corpus } from './corpus.ts';
import type { Letter } from './letter.ts';
import { everydayMail } from './seed/index.ts';
import { type Filing, MailStore } from './store.ts';

/** Files each letter, making the accounts first if this Library has none. Returns the row ids. */
function file(libraryDir: string, mail: Iterable<readonly [Letter, Filing]>): number[] {
  const store = existsSync(join(libraryDir, 'Mail')) ? new MailStore(libraryDir) : MailStore.create(libraryDir);
  try {
    return store.transaction(() => Array.from(mail, ([letter, filing]) => store.add(letter, filing)));
  } finally {
    store.close();
  }
}

/** Writes the sandbox's few hundred messages, dated relative to `now`. */
export function seedMail(libraryDir: string, now: number = Date.now()): void {
  file(libraryDir, everydayMail(now));
}

/** Adds any number of generated messages. */
export function addCorpus(libraryDir: string, options: CorpusOptions): void {
  file(libraryDir, corpus(options));
}

/** One message arrives: by default now, unread, from a friend, in the iCloud inbox. Returns its row id. */
export function deliver(libraryDir: string, message: Partial<Letter & Filing> = {}): number {
  const { account = 'personal' } = message;
  const complete = {
    messageId: `${randomUUID()}@example.com`,
    date: Date.now(),
    from: { name: cast.friend.name, address: cast.friend.emails[0] },
    to: [{ name: me.name, address: ACCOUNTS[account].addresses[0] }],
    subject: 'Hello',
    text: 'Just saying hello.',
    account,
    mailbox: 'inbox',
    unread: true,
    ...message,
  };
  return file(libraryDir, [[complete, complete]])[0] as number;
}
