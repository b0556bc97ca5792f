import { BiteError, type WriteContext } from '@bite/host';
import { chunks } from '../chunks.ts';
import { type Begun, type Group, relabelling, type Target } from './group.ts';
import type { Outcome } from './schemas.ts';
import { begin, changeEach, settle, tellIndex } from './steps.ts';

/** A server may take a second for each message, and the call must still have time to read back. */
const SLICE = 10;
const RESERVE_MS = 25_000;

async function changeInTime(begun: Begun, context: WriteContext): Promise<Map<number, string>> {
  const reasons = new Map<number, string>();
  for (const slice of chunks(begun.targets, SLICE)) {
    const refusals =
      context.timeLeft() > RESERVE_MS
        ? await changeEach(begun, slice, context)
        : slice.map(({ row }) => [row, 'Time ran out before its turn. Try it again.'] as const);
    for (const [row, reason] of refusals) reasons.set(row, reason);
  }
  return reasons;
}

function unseen({ set, allMail }: Group): string {
  if (set?.junk !== undefined)
    return 'Mail does not show the change here. It may have moved the message to or from Junk.';
  const onGmail = allMail ? ' On Gmail it may have added the new label and kept the old one.' : '';
  return `Mail took the request, but does not show the change.${onGmail}`;
}

function outcomesOf(
  group: Group,
  begun: Begun,
  done: ReadonlyMap<Target, string>,
  reasons: ReadonlyMap<number, string>,
): Outcome[] {
  const targets = new Map(begun.targets.map((target) => [target.id, target]));
  return group.ids.map((id) => {
    const target = targets.get(id);
    if (!target) return { id, ok: false, reason: 'It has moved or gone since, and was left alone.' };
    if (!done.has(target)) return { id, ok: false, reason: reasons.get(target.row) ?? unseen(group) };
    return { id, ok: true, ...(group.to && { new_id: done.get(target), mailbox: group.to.path }) };
  });
}

/** Changes message by message within the call, and reports on each. */
export async function changeInline(groups: readonly Group[], context: WriteContext): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const kept: Begun[] = [];
  const changed = new Map<Target, string>();
  let hasAsked = false;
  try {
    for (const group of groups) {
      const begun = await begin(group, context);
      hasAsked ||= begun.targets.length > 0;
      const reasons = await changeInTime(begun, context);
      const tried = { ...begun, targets: begun.targets.filter(({ row }) => !reasons.has(row)) };
      const done = await settle(tried, new Set(tried.targets.map(({ row }) => row)), context);
      for (const labelling of relabelling(tried, done)) await changeInTime(await begin(labelling, context), context);
      kept.push(tried);
      outcomes.push(...outcomesOf(group, begun, done, reasons));
      for (const [target, id] of done) changed.set(target, id);
    }
  } catch (thrown) {
    // Whatever stopped it, the messages before that one may have changed.
    const { code, message, fix } = BiteError.from(thrown);
    throw hasAsked ? new BiteError(code, message, { fix, outcomeUnknown: true, cause: thrown }) : thrown;
  }
  context.keep(kept);
  await tellIndex(changed, context);
  return outcomes;
}
