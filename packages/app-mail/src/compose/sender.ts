import { BiteError, nameKey, type ReadContext } from '@bite/host';
import { listAccounts } from '../methods.ts';
import { findAccount } from '../places.ts';
import type { Account, Address, MailReader, MessageContent } from '../reader.ts';
import { mailSettings } from '../settings.ts';
import { keyOf } from './addresses.ts';

export interface Sender extends Address {
  account: Account;
}

/** The addresses that the user can send from. Mail is asked on either route, since its files do not list aliases. */
export class Senders {
  /** In lower case, those of hidden accounts too. */
  readonly ownAddresses: string[];
  readonly #all: Sender[];
  readonly #reader: MailReader;
  readonly #context: ReadContext;

  private constructor(
    identities: { id: string; fullName: string; emails: string[] }[],
    reader: MailReader,
    context: ReadContext,
  ) {
    this.ownAddresses = identities.flatMap(({ emails }) => emails.map((email) => email.toLowerCase()));
    this.#all = identities.flatMap(({ id, fullName, emails }) => {
      const account = reader.places.accounts.find((candidate) => candidate.id === id);
      return account ? emails.map((address) => ({ address, name: fullName || undefined, account })) : [];
    });
    this.#reader = reader;
    this.#context = context;
  }

  static async ask(reader: MailReader, context: ReadContext): Promise<Senders> {
    return new Senders(await context.call(listAccounts, {}), reader, context);
  }

  /** The named account, else the configured one, else the one that the user sends from most. */
  async forNewMail(named: string | undefined): Promise<Sender> {
    const name = named ?? this.#context.settings(mailSettings).default_mail_account;
    return name === undefined
      ? this.#mostUsed()
      : (this.#withAddress(name) ?? this.#mainOf(findAccount(this.#reader.places, name)));
  }

  /** The address that received the original, or that wrote it. */
  async forReply(original: MessageContent, home: Account, named: string | undefined): Promise<Sender> {
    const exact = named === undefined ? undefined : this.#withAddress(named);
    if (exact) return exact;
    const account = named === undefined ? home : findAccount(this.#reader.places, named);
    const { from, to, cc, bcc, deliveredTo } = original;
    const mentioned = [...(from ? [from] : []), ...to, ...cc, ...bcc].map(({ address }) => address);
    const own = [...mentioned, ...deliveredTo].flatMap((address) => this.#withAddress(address) ?? []);
    const received = own.find((sender) => sender.account === account) ?? (named === undefined ? own[0] : undefined);
    if (received) return received;
    return this.#all.some((sender) => sender.account === account) ? this.#mainOf(account) : this.forNewMail(named);
  }

  #withAddress(address: string): Sender | undefined {
    return this.#all.find((sender) => keyOf(sender) === nameKey(address));
  }

  #mainOf(account: Account): Sender {
    const main = this.#all.find((sender) => sender.account === account);
    if (main) return main;
    throw new BiteError('invalid_params', `The account "${account.name}" has no address to send from.`);
  }

  async #mostUsed(): Promise<Sender> {
    const accounts = [...new Set(this.#all.map(({ account }) => account))];
    if (accounts[0] && this.#all.length === 1) return this.#mainOf(accounts[0]);
    const sent = this.#reader.places.mailboxes.filter(({ role }) => role === 'sent');
    const used = (await this.#reader.senders({ mailboxes: sent })).flatMap(({ address, count }) => {
      const sender = this.#withAddress(address);
      return sender ? { sender, count } : [];
    });
    const total = (account: Account): number =>
      used.reduce((sum, { sender, count }) => sum + (sender.account === account ? count : 0), 0);
    const [busiest] = accounts.toSorted((a, b) => total(b) - total(a));
    const usual = used.find(({ sender }) => sender.account === busiest)?.sender;
    if (usual) return usual;
    if (busiest && accounts.length === 1) return this.#mainOf(busiest);
    const names = accounts.map(({ name }) => `"${name}"`).join(', ');
    throw new BiteError('ambiguous', `No sent mail shows which account to send from. There are ${names || 'none'}.`, {
      fix: 'Pass account, or set default_mail_account in the config.',
    });
  }
}
