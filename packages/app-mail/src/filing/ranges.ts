// The bulk job. Mail changes a whole range of rows in one event, once it has shown that the range holds
// only previewed messages. It asks Mail what is left to do, so after a crash it simply starts again.
import { BiteError, type JobContext } from '@bite/host';
import { fold } from '@bite/kit/fold';
import { chunks } from '../chunks.ts';
import { type Clause, type Envelope, type Marks, markRange, matchRange, moveRange } from '../methods.ts';
import { idOf } from '../scripted/boxes.ts';
import { type Begun, relabelling } from './group.ts';
import type { BulkCheckpoint, BulkWork } from './job.ts';
import type { Tally } from './schemas.ts';
import { begin, changeEach, settle, stillThere, tellIndex } from './steps.ts';

type Context = JobContext<BulkCheckpoint>;
type Advance = (asked: number, oneByOne: number) => void;

/** An IMAP server can take 1.2 s to move a message, and the helper has five minutes for an event. */
const RANGE_SIZE = 200;
const SLICE = 50;

/** One event sets one mark. A later pass selects by what the earlier ones have set. */
function passesOf(group: Begun): Begun[] {
  if (group.to) return [group];
  let { selectors } = group;
  return Object.entries(group.set ?? {}).map(([mark, value]) => {
    const pass = { ...group, selectors, set: { [mark]: value } };
    if (selectors && mark in selectors) selectors = { ...selectors, [mark]: value };
    return pass;
  });
}

/** A clause can name one sender, so each sender has ranges of its own. */
function* rangesOf({ from, selectors = {} }: Begun, messages: readonly Envelope[]): Generator<[Clause, Envelope[]]> {
  const { senders = [], read, flagged, subject, byAge } = selectors;
  const folded = senders.map(fold);
  const senderOf = messages
    .map(({ sender }) => fold(sender))
    .map((sender) => folded.findIndex((part) => sender.includes(part)));
  for (const n of new Set(senderOf)) {
    const theirs = messages.filter((_, at) => senderOf[at] === n).sort((a, b) => a.row - b.row);
    for (const range of chunks(theirs, RANGE_SIZE)) {
      const rows = range.map(({ row }) => row);
      const newest = byAge ? range.reduce((a, b) => (b.received > a.received ? b : a)).row : undefined;
      const bounds = { first: Math.min(...rows), last: Math.max(...rows) };
      yield [{ ...from, ...bounds, read, flagged, sender: senders[n], subject, newest }, range];
    }
  }
}

/** Returns the rows that it changed: none where the clause would catch a message that was not previewed. */
async function changeRange(
  pass: Begun,
  clause: Clause,
  previewed: ReadonlySet<number>,
  context: Context,
): Promise<number[]> {
  try {
    const rows = await context.call(matchRange, clause);
    if (rows.length === 0 || !rows.every((row) => previewed.has(row))) return [];
    if (pass.to) await context.call(moveRange, { ...clause, toAccount: pass.to.account, toPath: pass.to.path });
    for (const [mark, value] of Object.entries(pass.set ?? {})) {
      await context.call(markRange, { ...clause, mark: mark as keyof Marks, value });
    }
    return rows;
  } catch (error) {
    // AppleScript finds a mailbox by its name alone, which fails for some that the other script can reach.
    if (BiteError.from(error).code === 'not_found') return [];
    throw error;
  }
}

/** Asks Mail for every change that is still to be made, and returns the rows that it asked for. */
async function changeAll(group: Begun, context: Context, advance: Advance): Promise<Set<number>> {
  const asked = new Set<number>();
  const ids = group.targets.map(({ id }) => id);
  for (const pass of passesOf(group)) {
    const messages = await stillThere(pass, ids, context);
    const previewed = new Set(messages.map(({ row }) => row));
    for (const [clause, range] of rangesOf(pass, messages)) {
      const changed = new Set(await changeRange(pass, clause, previewed, context));
      const missed = range.filter(({ row }) => !changed.has(row));
      advance(range.length - missed.length, 0);
      for (const row of changed) asked.add(row);
      if (missed.length === 0) continue;
      for (const slice of chunks(await stillThere(pass, missed.map(idOf), context), SLICE)) {
        await changeEach(pass, slice, context);
        for (const { row } of slice) asked.add(row);
        advance(slice.length, slice.length);
      }
    }
  }
  return asked;
}

export async function runBulk({ groups, leftAlone }: BulkWork, context: Context): Promise<Tally> {
  const total = groups.flatMap(passesOf).reduce((sum, { targets }) => sum + targets.length, 0);
  let { asked = 0, oneByOne = 0 } = context.checkpoint ?? {};
  const advance: Advance = (more, singly) => {
    asked += more;
    oneByOne += singly;
    context.progress({ done: Math.min(asked, total), total });
    context.save({ asked, oneByOne });
  };

  const tally = { done: 0, left_alone: leftAlone, failed: 0 };
  for (const group of groups) {
    const rows = await changeAll(group, context, advance);
    const done = await settle(group, rows, context);
    for (const target of group.targets)
      tally[done.has(target) ? 'done' : rows.has(target.row) ? 'failed' : 'left_alone']++;
    for (const labelling of relabelling(group, done))
      await changeAll(await begin(labelling, context), context, advance);
    await tellIndex(done, context);
  }
  return { ...tally, one_by_one: oneByOne };
}
