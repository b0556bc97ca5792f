// What mail.applescript does, line for line.
import { markRange, matchRange, moveRange, prepareResponse } from '@bite/app-mail/methods';
import { appleEventError, type Handler, twin } from '../../app.ts';
import type { FLAG_BITS, StoredMailbox } from '../store.ts';
import { hasFlag, type Message } from './messages.ts';
import type { SimulatedMail } from './mail.ts';

type Clause = Record<keyof typeof matchRange.params.shape, string>;

/** As in Mail, case does not count and accents do. */
const contains = (text: string, part: string): boolean => text.toLowerCase().includes(part.toLowerCase());

function existing<T>(item: T | undefined): T {
  if (item === undefined) throw appleEventError(-1728, "Can't get object.");
  return item;
}

export function twinsOf(mail: SimulatedMail): Handler[] {
  const { messages, composer, quirks } = mail;

  const findBox = (account: string, path: string): StoredMailbox =>
    existing(
      messages.store.mailboxes(existing(messages.account(account))).find((box) => box.path === path.normalize('NFD')),
    );

  function findMatches(clause: Clause): Message[] {
    const box = findBox(clause.account, clause.path);
    const newest = clause.newest
      ? existing(messages.byId(box, Number(clause.newest))).received
      : Number.POSITIVE_INFINITY;
    return messages
      .between(box, Number(clause.first), Number(clause.last))
      .filter(
        (message) =>
          (['read', 'flagged'] as const).every((flag) => ['', String(hasFlag(message, flag))].includes(clause[flag])) &&
          contains(message.sender, clause.sender) &&
          contains(message.subject, clause.subject) &&
          message.received <= newest,
      );
  }

  return [
    twin(matchRange, (clause) => findMatches(clause).map(({ id }) => id)),
    twin(markRange, (params) => {
      mail.mark(findMatches(params), params.mark as keyof typeof FLAG_BITS, params.value === 'true');
      return true;
    }),
    twin(moveRange, (params) => {
      const [from, to] = [findBox(params.account, params.path), findBox(params.toAccount, params.toPath)];
      mail.move(findMatches(params), to);
      mail.stallIfHalfWay(from, to);
      return true;
    }),
    twin(prepareResponse, ({ outgoing: id, how, text }) => {
      composer.change(Number(id), (outgoing) => {
        Object.assign(outgoing, { to: [], cc: [], bcc: [] });
        if (how === 'insert' && !quirks.has('drops-inserted-text'))
          Object.assign(outgoing, { text: text + outgoing.text, hasInsertedText: true });
        if (how === 'replace') Object.assign(outgoing, { text, files: [] });
      });
      return true;
    }),
  ];
}
