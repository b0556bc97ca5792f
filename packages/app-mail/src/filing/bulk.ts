import { BiteError, type JobStatus, type Plan, type ReadContext, type WriteContext, type z } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import { fold } from '@bite/kit/fold';
import { formatAddress, isAddress } from '../message-row.ts';
import { countSenders } from '../sender-counts.ts';
import type { Marks } from '../methods.ts';
import { openMail } from '../open-mail.ts';
import { summarize } from '../outputs.ts';
import { findMailbox, mailboxesIn } from '../places.ts';
import type { Mailbox, MailPlaces, MessageRow } from '../reader.ts';
import { mailSettings } from '../settings.ts';
import { type Begun, countOf, describeMarks, type Group, groupOf, isAlreadyIn, marksOf, SAMPLE_SIZE } from './group.ts';
import { bulkJob } from './job.ts';
import { type bulkInput, type bulkOutput, FOLLOW_JOB } from './schemas.ts';
import { begin } from './steps.ts';

type Input = z.output<z.ZodObject<typeof bulkInput>>;
type Operation = { operation: 'mark'; marks: Partial<Marks> } | { operation: 'move' | 'delete'; toMailbox: string };

export interface BulkPlan {
  group: Group;
  facts: { mailbox: string; account: string; selection: string; count: number };
}

const TOP_SENDERS = 5;
const MOST_MESSAGES = 50_000;

/** A change to many messages never guesses its account. */
function sourceOf(places: MailPlaces, { mailbox, account }: Input, context: ReadContext): Mailbox {
  const matches = mailboxesIn(places, {
    mailbox,
    account: account ?? context.settings(mailSettings).default_mail_account,
  });
  const [only, ...others] = matches;
  if (only && others.length === 0) return only;
  const accounts = matches.map((match) => `"${match.account.name}"`).join(', ');
  throw new BiteError('ambiguous', `Several accounts have a mailbox "${mailbox}": ${accounts}.`, {
    fix: 'Pass account.',
  });
}

function conditionsOf({ from, subject, unread, older_than_days: days }: Input): string[] {
  return [
    unread !== undefined && (unread ? 'unread' : 'read'),
    from && `from ${from.join(' or ')}`,
    subject && `with "${subject}" in the subject`,
    days && `older than ${days} days`,
  ].filter((condition) => typeof condition === 'string');
}

/** A whole address means that sender alone: `ann@example.com` is a part of `joann@example.com`. */
function isFrom({ from }: MessageRow, senders: readonly string[]): boolean {
  const [address, whole] = [fold(from?.address ?? ''), fold(from ? formatAddress(from) : '')];
  return senders.some((sender) => (isAddress(sender) ? address === sender : whole.includes(sender)));
}

export async function planBulk(input: Input, what: Operation, context: ReadContext): Promise<Plan<BulkPlan>> {
  const { from: senders, subject, unread, older_than_days: days } = input;
  const conditions = conditionsOf(input);
  if (what.operation === 'delete' && conditions.length === 0) {
    throw new BiteError('invalid_params', 'A bulk delete needs from, subject, unread or older_than_days.');
  }
  const set = what.operation === 'mark' ? marksOf(what.marks) : undefined;
  const reader = await openMail(context);
  const from = sourceOf(reader.places, input, context);
  const to = what.operation === 'mark' ? undefined : findMailbox(reader.places, from.account, what.toMailbox);
  if (to === from)
    throw new BiteError('conflict', `Nothing to ${what.operation}. The messages are already in ${to.path}.`);

  const flagged = input.keep_flagged ? false : undefined;
  const until = days && Date.now() - days * DAY_MS;
  const selected = await reader.select({ mailboxes: [from], from: senders, subject, unread, flagged, until });
  const folded = senders?.map(fold);
  const messages = selected.filter(
    (message) => (!folded || isFrom(message, folded)) && !(to && isAlreadyIn(message, to)),
  );
  if (messages.length > MOST_MESSAGES) {
    throw new BiteError('too_large', `${messages.length} messages match, and one job takes at most ${MOST_MESSAGES}.`, {
      fix: 'Take the oldest first, with older_than_days.',
    });
  }
  const selectors = {
    senders,
    subject,
    byAge: days !== undefined,
    ...(unread !== undefined && { read: !unread }),
    ...(input.keep_flagged && { flagged }),
  };
  const selection = (conditions.join(', ') || 'all') + (input.keep_flagged ? ', except flagged' : '');
  const facts = { mailbox: from.path, account: from.account.name, selection, count: messages.length };
  const counted = `${countOf(messages.length)} of ${from.path} (${selection})`;
  return {
    data: { group: { ...groupOf(reader.places, from, messages, { to, set }), selectors }, facts },
    summary: set ? `Mark ${counted} as ${describeMarks(set)}` : `Move ${counted} to ${to?.path}`,
    places: [...new Set([from, ...(to ? [to] : []), ...messages.flatMap(({ mailboxes }) => mailboxes)])],
    preview: {
      operation: what.operation,
      ...facts,
      ...set,
      to_mailbox: to?.path,
      top_senders: countSenders(messages)
        .slice(0, TOP_SENDERS)
        .map((sender) => ({ from: formatAddress(sender), count: sender.count })),
      sample: messages.slice(0, SAMPLE_SIZE).map(summarize),
    },
  };
}

export async function startBulk(planned: readonly Group[], context: WriteContext): Promise<JobStatus> {
  const groups: Begun[] = [];
  for (const group of planned) groups.push(await begin(group, context));
  context.keep(groups);
  const leftAlone = planned.flatMap(({ ids }) => ids).length - groups.flatMap(({ targets }) => targets).length;
  return context.jobs.start(bulkJob, { groups, leftAlone });
}

export async function commitBulk(
  { group, facts }: BulkPlan,
  context: WriteContext,
): Promise<z.input<typeof bulkOutput>> {
  if (facts.count === 0) return { started: false, ...facts, note: 'No message matches.' };
  const { id, pid } = await startBulk([group], context);
  return { started: true, job: id, pid, ...facts, note: FOLLOW_JOB };
}
