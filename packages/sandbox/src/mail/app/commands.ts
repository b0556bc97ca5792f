import type { Argument, Command } from '../../app.ts';
import { storedMailbox } from './classes.ts';
import type { Outgoing } from './composer.ts';
import type { Message } from './messages.ts';
import type { SimulatedMail } from './mail.ts';

export function commandsOf(mail: SimulatedMail): Record<string, Command> {
  const { composer, messages, quirks } = mail;
  const outgoing = (direct: Argument): Outgoing => direct.object('outgoingMessage');
  const message = (direct: Argument): Message => direct.object('message');
  return {
    move: {
      parameters: ['to'],
      run: (direct, given) => mail.move([message(direct)], storedMailbox(given('to').object('mailbox'))),
    },
    delete: {
      run(direct) {
        if (direct.type === 'outgoingMessage') return composer.close(outgoing(direct));
        const doomed = message(direct);
        mail.move([doomed], messages.store.mailbox(doomed.through.account, 'trash'));
      },
    },
    reply: {
      parameters: ['openingWindow', 'replyToAll'],
      class: 'outgoingMessage',
      run: (direct) => composer.reply(message(direct)),
    },
    forward: {
      parameters: ['openingWindow'],
      class: 'outgoingMessage',
      run: (direct) => composer.forward(message(direct)),
    },
    save: { run: (direct) => composer.save(outgoing(direct)) },
    close: { parameters: ['saving'], run: (direct) => composer.close(outgoing(direct)) },
    send: {
      run(direct) {
        if (quirks.has('refuses-to-send')) return false;
        composer.send(outgoing(direct));
        return true;
      },
    },
  };
}
