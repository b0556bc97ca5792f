import { BiteError, type Plan, type ReadContext, type z } from '@bite/host';
import { type OutgoingFile, outgoingFile } from '@bite/kit/attachment-rule';
import { formatAddress } from '../message-row.ts';
import { findMessage, openMail } from '../open-mail.ts';
import { addressList } from '../outputs.ts';
import type { Address, MailReader, MessageContent, MessageRow } from '../reader.ts';
import { oneLine, parseRecipients, type Recipients, replyRecipients, withoutRepeats } from './addresses.ts';
import { type Body, bodyOf, withForwarded, withQuotation } from './body.ts';
import type { composedOutput, contentInput } from './schemas.ts';
import { Senders } from './sender.ts';

export type Composed = z.input<z.ZodObject<typeof composedOutput>>;

export interface Request
  extends z.output<z.ZodObject<typeof contentInput>>,
    Partial<Record<keyof Recipients, string[]>> {
  subject?: string;
  response?: { kind: 'reply' | 'forward'; id: string; mailbox?: string; toAll?: boolean };
}

export interface Composition extends Recipients {
  sender: Address;
  accountId: string;
  subject: string;
  body: Body;
  files: OutgoingFile[];
  /** `asItIs`: a forward with nothing added, which Mail can send with its layout intact. */
  original?: { kind: 'reply' | 'forward'; id: string; mailboxId: string; asItIs: boolean };
  /** What the result says. */
  facts: Composed;
}

/** Well above what a mail server takes. */
const MOST_FILE_BYTES = 100_000_000;
const PREFIX = { reply: 'Re', forward: 'Fwd' };
const PREFIXED = { reply: /^(?:re|aw|sv|antw)\s?:/i, forward: /^fwd?\s?:/i };
const PREVIEW_LENGTH = 10_000;

interface Original {
  kind: 'reply' | 'forward';
  message: MessageRow;
  content: MessageContent;
}

async function originalOf({ response, account }: Request, reader: MailReader): Promise<Original | undefined> {
  if (!response) return undefined;
  const { kind, id, mailbox } = response;
  const message = await findMessage(reader, { id, mailbox, account: mailbox === undefined ? undefined : account });
  const content = await reader.content(message);
  if (content.bodyMissing === undefined) return { kind, message, content };
  throw new BiteError(
    'not_downloaded',
    `The message to ${kind === 'reply' ? 'answer' : kind} cannot be read whole. ${content.bodyMissing}`,
  );
}

function subjectOf(given: string | undefined, original: Original | undefined): string {
  if (given !== undefined || !original) return oneLine(given ?? '');
  const { kind, content } = original;
  return oneLine(PREFIXED[kind].test(content.subject) ? content.subject : `${PREFIX[kind]}: ${content.subject}`);
}

function filesOf(paths: readonly string[], context: ReadContext): OutgoingFile[] {
  const files = paths.map((path) => outgoingFile(path, context));
  if (files.reduce((sum, { size }) => sum + size, 0) <= MOST_FILE_BYTES) return files;
  throw new BiteError('too_large', `The attachments come to more than ${MOST_FILE_BYTES / 1e6} MB.`);
}

/** Works out all of a message, and creates nothing: even an unsent message would leave a draft behind. */
export async function planMessage(
  request: Request,
  goal: 'send' | 'draft',
  context: ReadContext,
): Promise<Plan<Composition>> {
  const given = { to: parseRecipients(request.to), cc: parseRecipients(request.cc), bcc: parseRecipients(request.bcc) };
  const files = filesOf(request.attachments ?? [], context);
  const typed = bodyOf(request.body, request.html);
  const reader = await openMail(context);
  const senders = await Senders.ask(reader, context);
  const original = await originalOf(request, reader);

  const isReply = original?.kind === 'reply';
  const { account, ...sender } = await (isReply
    ? senders.forReply(original.content, original.message.mailbox.account, request.account)
    : senders.forNewMail(request.account));
  const implied = isReply
    ? replyRecipients(original.content, request.response?.toAll ?? false, senders.ownAddresses)
    : { to: [], cc: [] };
  const recipients = withoutRepeats({
    to: [...implied.to, ...given.to],
    cc: [...implied.cc, ...given.cc],
    bcc: given.bcc,
  });
  const everyone = Object.values(recipients)
    .flat()
    .map(({ address }) => address);
  if (goal === 'send' && everyone.length === 0)
    throw new BiteError('invalid_params', 'The message has nobody to go to.');

  const subject = subjectOf(request.subject, original);
  const body = original
    ? (isReply ? withQuotation : withForwarded)(typed, original.content, original.message.received)
    : typed;
  const forwarded = original && !isReply ? original.content.attachments.map(({ name }) => name) : [];
  const names = [...forwarded, ...files.map(({ name }) => name)];
  const facts: Composed = {
    from: formatAddress(sender),
    account: account.name,
    to: addressList(recipients.to) ?? [],
    cc: addressList(recipients.cc),
    bcc: addressList(recipients.bcc),
    subject,
    attachments: names.length > 0 ? names : undefined,
  };
  const source = original && {
    kind: original.kind,
    id: original.message.id,
    mailboxId: original.message.mailbox.id,
    asItIs: !isReply && !request.body && files.length === 0,
  };
  // What styles hide in HTML goes out too, so the person is shown the HTML itself.
  const text = request.html ? (body.html ?? '') : body.text;
  const outgoing = {
    from: sender.address,
    recipients: everyone,
    subject,
    text,
    files: [...forwarded, ...files.map(({ path }) => path)],
  };
  return {
    data: { ...recipients, sender, accountId: account.id, subject, body, files, original: source, facts },
    summary: `${goal === 'send' ? 'Send' : 'Draft'} "${subject}" to ${everyone.join(', ') || 'nobody yet'}`,
    preview: { ...facts, body: body.text.slice(0, PREVIEW_LENGTH) },
    places: [
      account,
      ...reader.places.mailboxes.filter(
        (one) => one.account === account && one.role === (goal === 'send' ? 'sent' : 'drafts'),
      ),
      ...(original?.message.mailboxes ?? []),
    ],
    outgoing: goal === 'send' ? { ...outgoing, forward: original?.kind === 'forward' } : undefined,
  };
}
