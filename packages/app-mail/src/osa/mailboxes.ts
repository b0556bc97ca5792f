import { ifPresent, ScriptError } from '@bite/kit/osa/dispatch';
import { type Ancestry, awaited, type Mailbox, type Mailboxes, mail } from './app.ts';

export interface Box {
  account: string;
  path: string;
}

export function accounts(): object[] {
  const all = mail().accounts;
  const [names, fullNames, emails, enabled] = [all.name(), all.fullName(), all.emailAddresses(), all.enabled()];
  return all
    .id()
    .map((id, n) => ({ id, name: names[n], fullName: fullNames[n] ?? '', emails: emails[n] ?? [] }))
    .filter((_, n) => enabled[n]);
}

/** Those of "On My Mac" belong to the application. */
const mailboxesOf = (account: string): Mailboxes =>
  account === '' ? mail().mailboxes : mail().accounts.byId(account).mailboxes;

/** The list is flat and in most accounts a name is only a path's last part, so paths are built with one event for each level. */
function pathsOf(mailboxes: Mailboxes): string[] {
  let paths: string[] = mailboxes.name();
  const isWhole = paths.map((name) => name.includes('/'));
  for (let level: Ancestry = mailboxes.container; ; level = level.container) {
    const names = ifPresent(() => level.name()) ?? [];
    if (!names.some(Boolean)) return paths.map((path) => path.normalize('NFC'));
    paths = paths.map((path, n) => (names[n] && !isWhole[n] ? `${names[n]}/${path}` : path));
  }
}

export function mailboxes(params: { accounts: string[] }): object[] {
  return params.accounts.flatMap((account) => {
    const all = mailboxesOf(account);
    const unread = all.unreadCount();
    return pathsOf(all).map((path, n) => ({ account, path, unread: unread[n] ?? 0 }));
  });
}

/** By name is quick, but fails for some of Gmail's mailboxes and for a name that Mail keeps decomposed. */
function lookUp({ account, path }: Box): Mailbox | undefined {
  const all = mailboxesOf(account);
  const named = all.byName(path);
  if (ifPresent(() => named.name()) !== undefined) return named;
  const position = pathsOf(all).indexOf(path.normalize('NFC'));
  return position < 0 ? undefined : all()[position];
}

export function mailboxAt(box: Box): Mailbox {
  const mailbox = lookUp(box);
  if (!mailbox) throw new ScriptError('not_found', `Mail has no mailbox "${box.path}" in that account.`);
  return mailbox;
}

export function makeMailbox(box: Box): boolean {
  if (!lookUp(box)) mailboxesOf(box.account).push(mail().Mailbox({ name: box.path }));
  return awaited(() => lookUp(box)) !== undefined;
}
