import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { htmlToText } from '@bite/kit/html-text';
import { appleEventError, type Collection, type Mac } from '../../app.ts';
import { ACCOUNTS, type AccountKey } from '../accounts.ts';
import { type Address, decodeAttachments, type Letter } from '../letter.ts';
import type { Message, Messages } from './messages.ts';
import { type Quirks, quirksOf } from './quirks.ts';

export interface Outgoing {
  id: number;
  sender: string;
  subject: string;
  text: string;
  html?: string;
  to: Address[];
  cc: Address[];
  bcc: Address[];
  files: { name: string; type: string; base64: string }[];
  /** A file that Mail is still attaching. The next one displaces it, and a save goes ahead without it. */
  attaching?: string;
  references?: string[];
  hasInsertedText?: boolean;
  /** The row of its saved draft. */
  draft?: number;
}

function parseSender(sender: string): Address {
  const [, name, address = sender] = /^(.*) <(.*)>$/.exec(sender) ?? [];
  return { name, address };
}

/** The simulated Mail's outgoing messages, which like the real ones outlast the script that made them. */
export class Composer {
  readonly open: Collection<Outgoing>;
  readonly #messages: Messages;
  readonly #quirks: Quirks;

  constructor(mac: Mac, messages: Messages) {
    this.open = mac.collection('outgoing');
    this.#messages = messages;
    this.#quirks = quirksOf(mac);
  }

  /** Left to itself, Mail picks a sender that nobody can predict. */
  begin(fields: Partial<Outgoing>): Outgoing {
    const id = Math.max(0, ...this.open.all().map((other) => other.id)) + 1;
    const bcc = this.#quirks.has('adds-recipient') ? [{ address: 'archive@example.com' }] : [];
    const sender = ACCOUNTS.gmail.addresses[0];
    const outgoing = { id, sender, subject: '', text: '', to: [], cc: [], bcc, files: [], ...fields };
    this.open.put(String(id), outgoing);
    return outgoing;
  }

  /** Without a window, a reply has its thread's headers but no quotation. */
  reply(original: Message): Outgoing {
    const earlier = /^References:((?:.|\n )*)/m.exec(this.#messages.served(original).headers)?.[1] ?? '';
    const references = [...(earlier.match(/(?<=<)[^>]+/g) ?? []), original.messageId];
    const to = [parseSender(original.sender)];
    return this.begin({ subject: `Re: ${original.subject}`, to, references });
  }

  forward(original: Message): Outgoing {
    const bytes = decodeAttachments(this.#messages.source(original));
    const files = this.#messages
      .files(original)
      .map((file, n) => ({ ...file, base64: bytes[n]?.toString('base64') ?? '' }));
    const text = `Begin forwarded message:\n\nFrom: ${original.sender}\n\n${this.#messages.served(original).content}`;
    return this.begin({ subject: `Fwd: ${original.subject}`, text, files });
  }

  change(id: number, change: (outgoing: Outgoing) => unknown): void {
    const outgoing = this.open.get(String(id));
    if (!outgoing) throw appleEventError(-1728, "Can't get outgoing message.");
    change(outgoing);
    this.open.put(String(id), outgoing);
  }

  /** Attaching to a reply wipes the text that was inserted before. */
  finishAttaching(): void {
    for (const { id, attaching: path } of this.open.all()) {
      if (path === undefined) continue;
      this.change(id, (outgoing) => {
        outgoing.attaching = undefined;
        if (outgoing.hasInsertedText) outgoing.text = '';
        const base64 = readFileSync(path, 'base64');
        outgoing.files.push({ name: basename(path), type: 'application/octet-stream', base64 });
      });
    }
  }

  save(outgoing: Outgoing): void {
    const draft = this.#file(outgoing, 'drafts');
    this.change(outgoing.id, (current) => (current.draft = draft));
  }

  send(outgoing: Outgoing): void {
    this.#file(outgoing, 'sent');
    this.close(outgoing);
  }

  close(outgoing: Outgoing): void {
    this.open.delete(String(outgoing.id));
  }

  /** It replaces the saved draft, except that sending HTML leaves that behind. */
  #file(outgoing: Outgoing, mailbox: 'drafts' | 'sent'): number {
    const from = parseSender(this.#quirks.has('changes-sender') ? ACCOUNTS.work.addresses[0] : outgoing.sender);
    const account = (Object.keys(ACCOUNTS) as AccountKey[]).find((key) =>
      ACCOUNTS[key].addresses.some((address) => address === from.address.toLowerCase()),
    );
    if (!account) throw appleEventError(-10000, 'No account has this address.');
    const has = this.#quirks.has;
    const html = has('drops-html') || has('drops-all-text') ? undefined : outgoing.html;
    const files = has('drops-attachments') ? [] : outgoing.files;
    const { to, cc, bcc, subject, references } = outgoing;
    const letter: Letter = {
      from,
      to,
      cc,
      bcc,
      subject,
      references,
      html,
      messageId: `${randomUUID()}@${from.address.split('@')[1]}`,
      date: Date.now(),
      text: has('drops-all-text') ? '' : html === undefined ? outgoing.text : htmlToText(html),
      attachments: files.map(({ name, type, base64 }) => ({ name, type, bytes: Buffer.from(base64, 'base64') })),
    };
    const { store } = this.#messages;
    return this.#messages.late(() => {
      const isLeftBehind = mailbox === 'sent' && html !== undefined;
      if (outgoing.draft && !isLeftBehind) store.erase(outgoing.draft, store.mailbox(ACCOUNTS[account], 'drafts'));
      return store.add(letter, { account, mailbox });
    });
  }
}
