import { BiteError, type Done, type ReadContext, type Reversal } from '@bite/host';
import { type ByIdPlan, planMove } from '../filing/by-id.ts';
import { parseMessageId } from '../message-id.ts';
import { openMail } from '../open-mail.ts';
import { mailboxesIn } from '../places.ts';
import type { Composition } from './plan.ts';

/** Syncing gives a draft a new row, and keeps its time and subject. Editing it changes the time. */
export async function planDiscard(
  { data, result }: Done<Composition, { id: string }>,
  context: ReadContext,
): Promise<Reversal<ByIdPlan>> {
  const where = { account: data.accountId, mailbox: 'drafts' };
  const reader = await openMail(context);
  const drafts = await reader.select({ mailboxes: mailboxesIn(reader.places, where) });
  const { check } = parseMessageId(result.id);
  const alike = drafts.filter(({ id }) => parseMessageId(id).check === check);
  const draft = alike.find(({ id }) => id === result.id) ?? (alike.length === 1 ? alike[0] : undefined);
  if (!draft)
    throw new BiteError('conflict', 'The draft has been edited, sent or moved since, so it is left as it is.');
  const { data: move, summary } = await planMove({ id: draft.id, ...where }, 'trash', 'delete', context);
  return { data: move, summary };
}
