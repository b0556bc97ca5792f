import { DAY_MS } from '@bite/kit/dates';
import { me, type Person } from '../../cast.ts';
import { Random } from '../../random.ts';
import { ACCOUNTS } from '../accounts.ts';
import type { Address, Letter } from '../letter.ts';
import type { Filing } from '../store.ts';

/** One message of a thread. Without `from`, the user wrote it. */
export type Turn = Partial<Omit<Letter, 'date'> & Filing> & { daysAgo: number; text: string };

export const addressOf = (person: Person, which: number = 0): Address => ({
  name: person.name,
  address: person.emails[which] ?? person.emails[0],
});

const quotation = ({ date, from, text }: Letter): string =>
  `\n\nOn ${new Date(date).toDateString()}, ${from.name} <${from.address}> wrote:\n\n${text.replace(/^/gm, '> ')}`;

/** Collects the sandbox's mail, thread by thread. */
export class Post {
  readonly random = new Random(7);
  readonly now: number;
  readonly mail: [Letter, Filing][] = [];

  constructor(now: number) {
    this.now = now;
  }

  /** Each turn answers and quotes the one before. The user's turns are filed in Sent, and the others by `filing`. */
  thread(subject: string, filing: Filing, ...turns: Turn[]): void {
    const myself = { name: me.name, address: ACCOUNTS[filing.account].addresses[0] };
    let previous: Letter | undefined;
    for (const turn of turns) {
      const from = turn.from ?? myself;
      const letter: Letter = {
        messageId: `${this.random.uuid()}@${from.address.split('@')[1]}`,
        references: previous && [...(previous.references ?? []), previous.messageId],
        date: this.now - turn.daysAgo * DAY_MS - this.random.int(0, 50) * 60_000,
        from,
        to: [turn.from || !previous ? myself : previous.from],
        subject: previous ? `Re: ${subject}` : subject,
        ...turn,
        text: turn.text + (previous ? quotation(previous) : ''),
      };
      const place = turn.from ? filing : { account: filing.account, mailbox: 'sent' };
      this.mail.push([letter, { onDisk: turn.attachments ? 'detached' : 'whole', ...place, ...turn }]);
      previous = letter;
    }
  }
}
