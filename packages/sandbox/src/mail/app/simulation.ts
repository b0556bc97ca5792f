import type { Mac, Simulation } from '../../app.ts';
import { deliver } from '../library.ts';
import { classesOf } from './classes.ts';
import { commandsOf } from './commands.ts';
import { SimulatedMail } from './mail.ts';
import { twinsOf } from './twins.ts';

/** By this event of a script, it has found its mailbox and read a column or two. */
const AMID_COLUMNS = 5;

export function simulateMail(mac: Mac): Simulation {
  const mail = new SimulatedMail(mac);
  let events = 0;
  return {
    twins: twinsOf(mail),
    scripting: {
      classes: classesOf(mail),
      commands: commandsOf(mail),
      beforeEvent() {
        if (++events !== AMID_COLUMNS || !mail.quirks.has('receives-between-columns')) return;
        deliver(mac.libraryDir, { subject: `Arrived during a read` });
      },
      afterScript() {
        events = 0;
      },
      onDelay() {
        mail.composer.finishAttaching();
        mail.messages.catchUp();
      },
    },
  };
}
