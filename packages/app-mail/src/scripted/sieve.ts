import type { ReadContext } from '@bite/host';
import { fold } from '@bite/kit/fold';
import { snippetFinder } from '../body-matcher.ts';
import { formatAddress } from '../message-row.ts';
import type { Address, MessageFilter } from '../reader.ts';
import { detailsOf, openAll } from './content.ts';
import type { ScriptedRow } from './live.ts';
import type { Threads } from './threads.ts';

const is = (wanted: boolean | undefined, actual: boolean): boolean => wanted === undefined || wanted === actual;

/** The conditions that a listing can answer, with no message opened. */
export function envelopeTest(filter: MessageFilter): (message: ScriptedRow) => boolean {
  const { since = Number.NEGATIVE_INFINITY, until = Number.POSITIVE_INFINITY } = filter;
  const [senders, recipient, subject] = [filter.from?.map(fold), fold(filter.to ?? ''), fold(filter.subject ?? '')];
  const names = (address: Address | undefined, part: string): boolean =>
    address !== undefined && fold(formatAddress(address)).includes(part);
  return (message) =>
    message.received >= since &&
    message.received <= until &&
    is(filter.unread, !message.read) &&
    is(filter.flagged, message.flagged) &&
    (senders?.some((part) => names(message.from, part)) ?? true) &&
    (!recipient || [...message.to, ...message.cc].some((address) => names(address, recipient))) &&
    (!subject || fold(message.subject).includes(subject));
}

export const needsDetails = ({ hasAttachment, attachment, newsletter }: MessageFilter): boolean =>
  hasAttachment !== undefined || attachment !== undefined || newsletter !== undefined;

function hasDetails({ details }: ScriptedRow, filter: MessageFilter): boolean {
  if (!details) return !needsDetails(filter);
  const { attachmentNames, isNewsletter } = details;
  return (
    is(filter.hasAttachment, attachmentNames.length > 0) &&
    is(filter.newsletter, isNewsletter) &&
    (!filter.attachment || attachmentNames.some(filter.attachment))
  );
}

/** Opens those of a few messages that it must, and returns the ones that pass the conditions which need that. */
export async function sift(
  messages: readonly ScriptedRow[],
  filter: MessageFilter,
  context: ReadContext,
  threads: Threads,
): Promise<ScriptedRow[]> {
  const findSnippet = filter.body ? snippetFinder(filter.body) : undefined;
  const contents = await openAll(
    context,
    messages.filter((message) => mustOpen(message, filter)),
  );
  const passed: ScriptedRow[] = [];
  for (const listed of messages) {
    const content = contents.get(listed.row);
    const details = content ? detailsOf(content) : listed.details;
    const message = { ...listed, details, attachmentNames: details?.attachmentNames };
    if (!hasDetails(message, filter)) continue;
    if (findSnippet) {
      message.snippet = findSnippet(message, [content?.text ?? '', ...(message.attachmentNames ?? [])]);
      if (message.snippet === undefined) continue;
    }
    if (filter.awaitingReply === undefined || filter.awaitingReply === (await threads.isAwaitingReply(message)))
      passed.push(message);
  }
  return passed;
}

export const mustOpen = (message: ScriptedRow, filter: MessageFilter): boolean =>
  Boolean(filter.body) || (needsDetails(filter) && !message.details);
