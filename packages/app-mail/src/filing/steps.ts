// The three steps of every mark and move: check the messages, change them, and see what really happened.
import type { ReadContext, WriteContext } from '@bite/host';
import { parseMessageId } from '../message-id.ts';
import { type Envelope, listMessages, listRows, type Marks, markMessages, moveMessages } from '../methods.ts';
import { idOf, isSameBox } from '../scripted/boxes.ts';
import { type Begun, type Group, isStillSelected, type Target } from './group.ts';

/** Mail shows a move to a server's mailbox only after some seconds. */
const PAUSES_SECONDS = [0, 1, 2, 4];

/** Those of the ids that still name the same message in the group's mailbox, and still pass its selectors. */
export async function stillThere(
  group: Pick<Group, 'from' | 'selectors'>,
  ids: readonly string[],
  context: ReadContext,
): Promise<Envelope[]> {
  const wanted = new Set(ids);
  const found = await context.call(listMessages, { box: group.from, rows: ids.map((id) => parseMessageId(id).row) });
  return found.filter((message) => wanted.has(idOf(message)) && isStillSelected(message, group.selectors));
}

export async function begin({ ids, ...group }: Group, context: ReadContext): Promise<Begun> {
  const messages = await stillThere(group, ids, context);
  const destination = await context.call(listRows, { box: group.to ?? group.from });
  const shown = new Set(group.to && destination);
  const targets = messages.map((message): Target => {
    const { row, messageId, read, flagged, junk } = message;
    return { id: idOf(message), row, messageId, read, flagged, junk, wasThere: shown.has(row) || undefined };
  });
  return { ...group, targets, highest: destination.reduce((a, b) => Math.max(a, b), 0) };
}

/** Returns why Mail left some of them alone, by row. */
export async function changeEach(
  { from: box, to, set = {} }: Pick<Group, 'from' | 'to' | 'set'>,
  targets: readonly Pick<Target, 'row' | 'messageId'>[],
  context: WriteContext,
): Promise<Map<number, string>> {
  const messages = targets.map(({ row, messageId }) => ({ row, messageId }));
  const refusals = await (to
    ? context.call(moveMessages, { box, messages, to })
    : context.call(markMessages, { box, messages, set }));
  return new Map(refusals.map(({ row, reason }) => [row, reason]));
}

/** What stays the same when a message gets a new row. */
const identity = (id: string, messageId: string): string => `${parseMessageId(id).check} ${messageId}`;

const hasMarks = (message: Marks, set: Partial<Marks> = {}): boolean =>
  Object.entries(set).every(([mark, value]) => message[mark as keyof Marks] === value);

/** The present id of each target that is now as the change would leave it. */
export async function readBack(
  begun: Begun,
  context: ReadContext,
  afterSeconds?: number,
): Promise<Map<Target, string>> {
  const { from, to, targets, highest } = begun;
  const rows = targets.map(({ row }) => row);
  const there = await context.call(listMessages, { box: to ?? from, rows, above: highest, afterSeconds });
  const mustLeave = to && !isSameBox(from, begun.allMail);
  const remaining = new Set(mustLeave ? await context.call(listRows, { box: from }) : []);

  const byId = new Map(there.map((message) => [idOf(message), message]));
  const arrivals = new Map<string, Envelope[]>();
  for (const [id, message] of byId) {
    const key = identity(id, message.messageId);
    if (message.row > highest) arrivals.set(key, [...(arrivals.get(key) ?? []), message]);
  }
  const done = new Map<Target, string>();
  for (const target of targets.filter(({ row }) => !remaining.has(row))) {
    const now = byId.get(target.id) ?? arrivals.get(identity(target.id, target.messageId))?.pop();
    if (now && hasMarks(now, begun.set)) done.set(target, idOf(now));
  }
  return done;
}

/** Reads back until the messages in the rows that were `asked` for have changed, or it is plain that no more will. */
export async function settle(
  begun: Begun,
  asked: ReadonlySet<number>,
  context: ReadContext,
): Promise<Map<Target, string>> {
  let done = new Map<Target, string>();
  for (const seconds of PAUSES_SECONDS) {
    done = await readBack(begun, context, seconds);
    if (begun.targets.every((target) => done.has(target) || !asked.has(target.row))) break;
  }
  return done;
}

/** Without disk access, the index learns of a change only by being told. */
export async function tellIndex(done: ReadonlyMap<Target, string>, context: WriteContext): Promise<void> {
  const { reindex } = await import('../scripted/reindex.ts');
  const remove = [...done].filter(([target, id]) => target.id !== id).map(([target]) => target.id);
  await reindex(context, (reader) => reader.find([...done.values()].map(parseMessageId)), remove);
}
