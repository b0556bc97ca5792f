import type { Mac } from '../../app.ts';
import { type FLAG_BITS, MailStore, type StoredMailbox } from '../store.ts';
import { Composer } from './composer.ts';
import { type Message, Messages } from './messages.ts';
import { type Quirks, quirksOf } from './quirks.ts';

const ASKER = process.ppid;

/** The running app, which both the JavaScript handlers and the AppleScript twins reach. */
export class SimulatedMail {
  readonly messages: Messages;
  readonly composer: Composer;
  readonly quirks: Quirks;

  constructor(mac: Mac) {
    this.messages = new Messages(new MailStore(mac.libraryDir));
    this.composer = new Composer(mac, this.messages);
    this.quirks = quirksOf(mac);
  }

  mark(messages: readonly Message[], flag: keyof typeof FLAG_BITS, on: boolean): void {
    if (this.quirks.has('ignores-changes')) return;
    const { store } = this.messages;
    store.transaction(() => {
      for (const { id } of messages) store.setFlag(id, flag, on);
    });
  }

  /** Withholds the answer to a move that has been made, for as long as the process that asked for it lives. */
  stallIfHalfWay(from: StoredMailbox, to: StoredMailbox): void {
    const sql = 'SELECT total_count AS count FROM mailboxes WHERE ROWID = ?';
    const countIn = ({ id }: StoredMailbox): number =>
      this.messages.store.all<{ count: number }>(sql, id)[0]?.count ?? 0;
    if (!this.quirks.has('stalls-half-way') || countIn(to) < countIn(from)) return;
    while (process.ppid === ASKER) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }

  /** A message that is addressed through a mailbox which does not hold it stays where it is, without a word. */
  move(messages: readonly Message[], to: StoredMailbox): void {
    if (this.quirks.has('ignores-changes')) return;
    this.messages.late(() => {
      for (const { id, through, homeId } of messages) {
        if (homeId === (through.source ?? through.id)) this.messages.store.move(id, through, to);
      }
    });
  }
}
