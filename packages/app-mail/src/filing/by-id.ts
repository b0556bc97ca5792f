import { BiteError, type Plan, type ReadContext, type WriteContext, type z } from '@bite/host';
import { messageNotFound, parseMessageId } from '../message-id.ts';
import type { Marks } from '../methods.ts';
import { openMail } from '../open-mail.ts';
import { summarize } from '../outputs.ts';
import { findMailbox, mailboxesIn } from '../places.ts';
import type { Mailbox, MailReader, MessageRow } from '../reader.ts';
import { allMailOf } from '../scripted/boxes.ts';
import {
  type Change,
  countOf,
  describeMarks,
  type Group,
  groupOf,
  isAlreadyIn,
  marksOf,
  SAMPLE_SIZE,
} from './group.ts';
import { changeInline } from './inline.ts';
import type { byIdInput, byIdOutput, Outcome } from './schemas.ts';

type Input = z.output<z.ZodObject<typeof byIdInput>>;
type Report = z.input<z.ZodObject<typeof byIdOutput>>;

export interface ByIdPlan {
  groups: Group[];
  skipped: Outcome[];
  /** The caller passed `id`, and not `ids`. */
  isSingle: boolean;
}

interface Chosen {
  reader: MailReader;
  messages: MessageRow[];
  skipped: Outcome[];
}

async function choose(input: Input, context: ReadContext): Promise<Chosen> {
  const ids = [...new Set([...(input.id === undefined ? [] : [input.id]), ...(input.ids ?? [])])];
  if (ids[0] === undefined) throw new BiteError('invalid_params', 'Give id or ids.');
  const refs = ids.map(parseMessageId);
  const reader = await openMail(context);
  const found = await reader.find(
    refs,
    input.mailbox === undefined && input.account === undefined ? undefined : mailboxesIn(reader.places, input),
  );
  const messages = [...new Map(found.flatMap((message) => (message ? [[message.id, message]] : []))).values()];
  if (messages.length === 0) throw messageNotFound(ids[0]);
  const skipped = ids.filter((_, n) => !found[n]).map((id) => ({ id, ok: false, reason: 'No message has this id.' }));
  return { reader, messages, skipped };
}

function planOf(
  input: Input,
  chosen: Chosen,
  changeFor: (from: Mailbox) => Change,
): Pick<Plan<ByIdPlan>, 'data' | 'places'> {
  const { reader, messages, skipped } = chosen;
  const sources = [...new Set(messages.map(({ mailbox }) => mailbox))];
  const groups = sources.map((from) =>
    groupOf(
      reader.places,
      from,
      messages.filter(({ mailbox }) => mailbox === from),
      changeFor(from),
    ),
  );
  const places = new Set([
    ...messages.flatMap(({ mailboxes }) => mailboxes),
    ...sources.flatMap((from) => changeFor(from).to ?? []),
  ]);
  return { data: { groups, skipped, isSingle: input.ids === undefined }, places: [...places] };
}

const nameOf = ([first, ...others]: readonly MessageRow[]): string =>
  first && others.length === 0 ? `"${first.subject}"` : countOf(others.length + 1);

export async function planMark(input: Input & Partial<Marks>, context: ReadContext): Promise<Plan<ByIdPlan>> {
  const set = marksOf(input);
  const marks = describeMarks(set);
  const chosen = await choose(input, context);
  const summary = `Mark ${nameOf(chosen.messages)} as ${marks}`;
  return { ...planOf(input, chosen, () => ({ set })), summary, preview: { count: chosen.messages.length, ...set } };
}

/** `toMailbox` is looked up in each message's own account. A delete is a move to `trash`. */
export async function planMove(
  input: Input,
  toMailbox: string,
  verb: 'move' | 'delete',
  context: ReadContext,
): Promise<Plan<ByIdPlan>> {
  const chosen = await choose(input, context);
  const { places } = chosen.reader;
  const targetOf = ({ account }: Mailbox): Mailbox => findMailbox(places, account, toMailbox);
  const messages = chosen.messages.filter((message) => {
    const to = targetOf(message.mailbox);
    // Archiving on Gmail takes a message out of the inbox, and takes no other label unless that is named.
    const isArchived =
      to === allMailOf(places, to.account) &&
      message.mailboxes.includes(to) &&
      message.mailbox.role !== 'inbox' &&
      input.mailbox === undefined;
    if (!isArchived && !isAlreadyIn(message, to)) return true;
    const forGood = verb === 'delete' ? ' Only Mail itself can delete it for good.' : '';
    chosen.skipped.push({ id: message.id, ok: false, reason: `It is already in ${to.path}.${forGood}` });
    return false;
  });
  if (messages.length === 0) throw new BiteError('conflict', `Nothing to ${verb}. ${chosen.skipped.at(-1)?.reason}`);

  const to = [...new Set(messages.map(({ mailbox }) => targetOf(mailbox).path))].join(', ');
  const sample = messages.slice(0, SAMPLE_SIZE).map(summarize);
  const oneOrAll = <T>(items: T[]): T | T[] | undefined => (input.ids ? items : items[0]);
  const what =
    verb === 'move'
      ? { would_move: oneOrAll(messages.map(({ id }) => id)), sample }
      : { would_delete: oneOrAll(sample) };
  return {
    ...planOf(input, { ...chosen, messages }, (from) => ({ to: targetOf(from) })),
    summary: `Move ${nameOf(messages)} to ${to}`,
    preview: { ...what, to, count: messages.length, ...(chosen.skipped.length > 0 && { skipped: chosen.skipped }) },
  };
}

/** `all` says whether every message was changed. Where none was, it throws. */
export async function commitById(
  { groups, skipped, isSingle }: ByIdPlan,
  context: WriteContext,
): Promise<Report & { all: boolean }> {
  const results = [...(await changeInline(groups, context)), ...skipped];
  const count = results.filter(({ ok }) => ok).length;
  if (count === 0)
    throw new BiteError('conflict', `No message was changed. ${results[0]?.reason}`, {
      fix: 'Search again to see where it is now.',
    });
  return { all: count === results.length, count, ...(isSingle ? results[0] : { results }) };
}
