import { errorNumber } from '@bite/kit/osa/dispatch';
import { type Message, mail } from './app.ts';
import { type Box, mailboxAt } from './mailboxes.ts';
import { type Known, knownMessage } from './messages.ts';

interface Change {
  box: Box;
  messages: Known[];
}

interface Refusal {
  row: number;
  reason: string;
}

const HANDLER_FAILED = -10000;

/** One message that Mail balks at does not stop the others. Losing Mail, or the permission, does. */
function changeEach({ box, messages }: Change, change: (message: Message) => void): Refusal[] {
  const mailbox = mailboxAt(box);
  return messages.flatMap((known) => {
    const message = knownMessage(mailbox, known);
    if (!message) return { row: known.row, reason: 'It is no longer there.' };
    try {
      change(message);
      return [];
    } catch (thrown) {
      if (errorNumber(thrown) !== HANDLER_FAILED) throw thrown;
      return { row: known.row, reason: 'Mail refused the change.' };
    }
  });
}

export function mark(params: Change & { set: { read?: boolean; flagged?: boolean; junk?: boolean } }): Refusal[] {
  const { read, flagged, junk } = params.set;
  return changeEach(params, (message) => {
    if (read !== undefined) message.readStatus = read;
    if (flagged !== undefined) message.flaggedStatus = flagged;
    // Last, since Mail may move junk away at once.
    if (junk !== undefined) message.junkMailStatus = junk;
  });
}

export function move(params: Change & { to: Box }): Refusal[] {
  const to = mailboxAt(params.to);
  return changeEach(params, (message) => mail().move(message, { to }));
}
