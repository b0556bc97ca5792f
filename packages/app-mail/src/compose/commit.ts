import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BiteError, type WriteContext, type z } from '@bite/host';
import { checkUnchanged, saveFile } from '@bite/kit/attachment-rule';
import { htmlToText } from '@bite/kit/html-text';
import { stillThere } from '../filing/steps.ts';
import { parseMessageId } from '../message-id.ts';
import { formatAddress } from '../message-row.ts';
import { beginResponse, discardResponse, type Envelope, prepareResponse, saveDraft, sendMessage } from '../methods.ts';
import { openMail } from '../open-mail.ts';
import type { Attachment, MessageRow } from '../reader.ts';
import { boxOf, idOf } from '../scripted/boxes.ts';
import { downloadAttachments } from '../scripted/content.ts';
import { reindex } from '../scripted/reindex.ts';
import type { Composed, Composition } from './plan.ts';

type Finish = typeof sendMessage | typeof saveDraft;
type Finished = z.output<Finish['result']>;

/** How the text gets into the message. Which ways work differs between versions of Mail, so each is checked. */
type Way = 'untouched' | 'html' | 'insert' | 'replace';

/** An attempt that began any later could outlast the call, and its outcome would be unknown. */
const ATTEMPT_MS = 15_000;
const DEPENDS_ON_WAY = ['the text', 'the attachments'];
const AS_PLAIN_TEXT = 'Mail dropped the formatting, so this is plain text.';

function waysOf({ original, body }: Composition): Way[] {
  const ways: (Way | false | undefined)[] = [
    original?.asItIs && 'untouched',
    body.html !== undefined && 'html',
    original?.kind === 'reply' && 'insert',
    'replace',
  ];
  return ways.filter((way) => typeof way === 'string');
}

/** One message being put together in Mail. */
class Assembly {
  readonly #composition: Composition;
  readonly #context: WriteContext;
  #original: { message: MessageRow; messageId: string; attachments: readonly Attachment[] } | undefined;
  #folder: string | undefined;
  #forwardedFiles: string[] | undefined;

  constructor(composition: Composition, context: WriteContext) {
    this.#composition = composition;
    this.#context = context;
  }

  /** The person may have taken a while to approve, and only what they saw may leave. */
  async check(): Promise<void> {
    const { files, original, accountId } = this.#composition;
    for (const file of files) checkUnchanged(file, this.#context);
    const reader = await openMail(this.#context);
    const [message] = original
      ? await reader.find(
          [parseMessageId(original.id)],
          reader.places.mailboxes.filter(({ id }) => id === original.mailboxId),
        )
      : [];
    const [envelope] = message ? await stillThere({ from: boxOf(message.mailbox) }, [message.id], this.#context) : [];
    if ((original && !envelope) || !reader.places.accounts.some(({ id }) => id === accountId)) {
      throw new BiteError('conflict', 'The original message or the account has gone since. Nothing was sent or saved.');
    }
    if (!message || !envelope) return;
    const attachments = original?.kind === 'forward' ? await downloadAttachments(this.#context, message) : [];
    this.#original = { message, messageId: envelope.messageId, attachments };
  }

  async attempt(way: Way, finish: Finish): Promise<Finished> {
    const { sender, subject, to, cc, bcc, body, files: given } = this.#composition;
    const files = way === 'untouched' ? [] : [...(await this.#saveForwarded()), ...given.map(({ path }) => path)];
    const html = way === 'html' ? body.html : undefined;
    const text = way === 'untouched' ? '' : html === undefined ? body.text : htmlToText(html);
    const expected = {
      address: sender.address,
      text,
      fileCount: given.length + (this.#original?.attachments.length ?? 0),
    };
    // Attaching wipes inserted text, and replacing the text drops attachments.
    const [before, after] = way === 'insert' ? [files, []] : [[], files];
    const outgoing = await this.#beginResponse(way, before);
    const message = {
      outgoing,
      sender: formatAddress(sender),
      subject,
      to,
      cc,
      bcc,
      text: body.text,
      html,
      files: after,
    };
    return this.#context.call(finish, { ...message, expected });
  }

  cleanUp(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  /** A forward that is given any text loses its attachments, so that one is built as a new message. */
  async #beginResponse(way: Way, files: string[]): Promise<number | undefined> {
    const { original, body } = this.#composition;
    if (!original || !this.#original || (original.kind === 'forward' && way !== 'untouched')) return undefined;
    const { message, messageId } = this.#original;
    const context = this.#context;
    const begun = {
      box: boxOf(message.mailbox),
      original: { row: message.row, messageId },
      kind: original.kind,
      files,
    };
    const outgoing = await context.call(beginResponse, begun);
    try {
      await context.call(prepareResponse, {
        outgoing,
        how: way === 'insert' || way === 'replace' ? way : 'none',
        text: body.text,
      });
      return outgoing;
    } catch (error) {
      await context.call(discardResponse, { outgoing }).catch(() => {});
      throw error;
    }
  }

  async #saveForwarded(): Promise<string[]> {
    if (this.#forwardedFiles) return this.#forwardedFiles;
    this.#forwardedFiles = [];
    for (const [n, attachment] of (this.#original?.attachments ?? []).entries()) {
      const bytes = await attachment.read();
      if (!bytes)
        throw new BiteError(
          'not_downloaded',
          `Mail could not download "${attachment.name}". Nothing was sent or saved.`,
        );
      this.#folder ??= mkdtempSync(join(tmpdir(), 'bite-forward-'));
      this.#forwardedFiles.push(saveFile(join(this.#folder, String(n)), attachment.name, bytes, this.#context));
    }
    return this.#forwardedFiles;
  }
}

async function assemble(
  composition: Composition,
  finish: Finish,
  context: WriteContext,
): Promise<Composed & { draft?: Envelope }> {
  const assembly = new Assembly(composition, context);
  let lacks: string | undefined;
  try {
    await assembly.check();
    for (const way of waysOf(composition)) {
      if (lacks && (context.timeLeft() < ATTEMPT_MS || !DEPENDS_ON_WAY.includes(lacks))) break;
      const finished = await assembly.attempt(way, finish);
      const isPlainer = composition.body.html !== undefined && way !== 'html';
      if (!finished.lacks)
        return { ...composition.facts, draft: finished.draft, note: isPlainer ? AS_PLAIN_TEXT : undefined };
      lacks = finished.lacks;
    }
  } finally {
    assembly.cleanUp();
  }
  throw new BiteError('app_error', `Mail did not keep ${lacks} as given, so nothing was sent or saved.`, {
    fix: 'Quit and reopen Mail, then try again.',
  });
}

export async function commitSend(composition: Composition, context: WriteContext): Promise<Composed & { sent: true }> {
  const since = Date.now() - 1000;
  const sent = await assemble(composition, sendMessage, context);
  await reindex(context, async (reader) => {
    const mailboxes = reader.places.mailboxes.filter(
      ({ role, account }) => role === 'sent' && account.id === composition.accountId,
    );
    return (await reader.search({ mailboxes, since }, { limit: 10, maxScan: 1, forceLive: true })).messages;
  });
  return { sent: true, ...sent };
}

export async function commitDraft(
  composition: Composition,
  context: WriteContext,
): Promise<Composed & { drafted: true; id: string }> {
  const { draft, ...facts } = await assemble(composition, saveDraft, context);
  const id = idOf(draft as Envelope);
  await reindex(context, (reader) => reader.find([parseMessageId(id)]));
  return { drafted: true, id, ...facts };
}
