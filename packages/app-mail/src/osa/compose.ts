import { ifPresent, ScriptError } from '@bite/kit/osa/dispatch';
import { type Address, awaited, type Message, mail, type OutgoingMessage } from './app.ts';
import { type Box, mailboxAt } from './mailboxes.ts';
import { envelopes, type Known, knownMessage, messageIn, oneByOne, rowsIn } from './messages.ts';

interface Finishing {
  outgoing?: number;
  sender: string;
  subject: string;
  to: Address[];
  cc: Address[];
  bcc: Address[];
  text?: string;
  html?: string;
  files: string[];
  expected: { address: string; text: string; fileCount: number };
}

interface Finished {
  lacks?: string;
  draft?: Known;
}

/** Mail attaches in the background, and loses a file that follows another too soon. */
function attach(message: OutgoingMessage, files: string[]): void {
  for (const file of files) {
    message.content.attachments.push(mail().Attachment({ fileName: Path(file) }));
    delay(1);
  }
}

export function beginResponse(params: { box: Box; original: Known; kind: string; files: string[] }): number {
  const original = knownMessage(mailboxAt(params.box), params.original);
  if (!original) throw new ScriptError('conflict', 'The original message has moved. Nothing was sent.');
  // With a window open, Mail drops the text without a word.
  const response =
    params.kind === 'reply'
      ? original.reply({ openingWindow: false, replyToAll: false })
      : original.forward({ openingWindow: false });
  try {
    delay(1);
    attach(response, params.files);
    return response.id();
  } catch (thrown) {
    mail().delete(response);
    throw thrown;
  }
}

export function discardResponse({ outgoing }: { outgoing: number }): void {
  ifPresent(() => mail().delete(mail().outgoingMessages.byId(outgoing)));
}

function begin({ outgoing, text = '' }: Finishing): OutgoingMessage {
  if (outgoing !== undefined) return mail().outgoingMessages.byId(outgoing);
  const message = mail().OutgoingMessage({ content: text, visible: false });
  mail().outgoingMessages.push(message);
  return message;
}

function fill(message: OutgoingMessage, { sender, subject, to, cc, bcc, html, files }: Finishing): void {
  message.sender = sender;
  message.subject = subject;
  for (const address of to) message.toRecipients.push(mail().ToRecipient(address));
  for (const address of cc) message.ccRecipients.push(mail().CcRecipient(address));
  for (const address of bcc) message.bccRecipients.push(mail().BccRecipient(address));
  if (html !== undefined) message.htmlContent = html;
  attach(message, files);
}

const wordsOf = (text: string | null): string[] =>
  (text ?? '').normalize('NFC').match(/[\p{L}\p{N}\p{Emoji_Presentation}]+/gu) ?? [];

/** An outgoing message's text cannot be read, but that of its saved draft can. */
function save(message: OutgoingMessage, subject: string): Message | undefined {
  const drafts = mail().draftsMailbox;
  const before = new Set(rowsIn(drafts));
  message.save();
  return awaited(() =>
    rowsIn(drafts)
      .filter((row) => !before.has(row))
      .map((row) => messageIn(drafts, row))
      .find((draft) => draft && wordsOf(draft.subject()).join() === wordsOf(subject).join()),
  );
}

/** Mail wraps lines and adds bullets and signatures, so only the words and their order can be compared. */
function holdsText(draft: Message, text: string): boolean {
  const saved = wordsOf(draft.content()).join('');
  let position = 0;
  return wordsOf(text).every((word) => {
    const found = saved.indexOf(word, position);
    position = found + word.length;
    return found >= 0;
  });
}

/** Mail may add the user's own address, if it is set to, and nothing else. */
function hasRecipients(message: OutgoingMessage, params: Finishing): boolean {
  const own = mail()
    .accounts.emailAddresses()
    .flatMap((addresses) => addresses ?? []);
  return (['to', 'cc', 'bcc'] as const).every((kind) => {
    const wanted = params[kind].map(({ address }) => address.toLowerCase());
    const actual = message[`${kind}Recipients`].address().map((address) => (address ?? '').toLowerCase());
    const allowed = [...wanted, ...own.map((address) => address.toLowerCase())];
    return wanted.every((address) => actual.includes(address)) && actual.every((address) => allowed.includes(address));
  });
}

/** Where Mail does not take a sender, it picks one itself. */
const isFrom = (draft: Message, address: string): boolean =>
  (draft.sender() ?? '')
    .toLowerCase()
    .split(/[<>\s]/)
    .includes(address.toLowerCase());

function whatItLacks(message: OutgoingMessage, draft: Message, params: Finishing): string | undefined {
  if (!hasRecipients(message, params)) return 'the recipients';
  if (!isFrom(draft, params.expected.address)) return 'the sender';
  if (!holdsText(draft, params.expected.text)) return 'the text';
  return draft.mailAttachments.length < params.expected.fileCount ? 'the attachments' : undefined;
}

/** Goes by Message-ID, since syncing renumbers drafts. */
function removeDraft(draft: Known | undefined): void {
  if (!draft?.messageId) return;
  const drafts = mail().draftsMailbox;
  const position = drafts.messages.messageId().indexOf(draft.messageId);
  const row = drafts.messages.id()[position];
  const message = row === undefined ? undefined : knownMessage(drafts, { row, messageId: draft.messageId });
  if (message) mail().delete(message);
}

/** Gives the message only once its draft holds all that it should. Otherwise both are gone. */
function complete(params: Finishing): Finished & { message?: OutgoingMessage } {
  const message = begin(params);
  let draft: Known | undefined;
  let lacks: string | undefined = 'the draft';
  try {
    fill(message, params);
    const saved = save(message, params.subject);
    if (saved) {
      [draft] = envelopes(oneByOne([saved]));
      lacks = whatItLacks(message, saved, params);
    }
    return lacks ? { lacks } : { message, draft };
  } finally {
    if (lacks) {
      mail().delete(message);
      removeDraft(draft);
    }
  }
}

export function saveDraft(params: Finishing): Finished {
  const { message, ...finished } = complete(params);
  message?.close({ saving: 'no' });
  return finished;
}

export function send(params: Finishing): Finished {
  const { message, draft, lacks } = complete(params);
  if (!message) return { lacks };
  if (!message.send()) {
    mail().delete(message);
    removeDraft(draft);
    throw new ScriptError('app_error', 'Mail would not send the message. Nothing was sent.');
  }
  try {
    delay(1);
    removeDraft(draft);
  } catch {
    // The message has left. An error now would invite sending it again.
  }
  return {};
}
