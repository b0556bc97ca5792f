import type { WriteContext } from '@bite/host';
import { chunks } from '../chunks.ts';
import type { Begun, Group, Target } from './group.ts';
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

/** Changes message by message within the call, and reports on each. */
export async function changeInline(groups: readonly Group[], context: WriteContext): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const kept: Begun[] = [];
  const changed = new Map<Target, string>();
  for (const group of groups) {
    const begun = await begin(group, context);
    const reasons = await changeInTime(begun, context);
    const tried = { ...begun, targets: begun.targets.filter(({ row }) => !reasons.has(row)) };
    const done = await settle(tried, new Set(tried.targets.map(({ row }) => row)), context);
    kept.push(tried);
    for (const id of group.ids) {
      const target = begun.targets.find((candidate) => candidate.id === id);
      const newId = target && done.get(target);
      if (!target) outcomes.push({ id, ok: false, reason: 'It has moved or gone since, and was left alone.' });
      else if (!newId) outcomes.push({ id, ok: false, reason: reasons.get(target.row) ?? unseen(group) });
      else {
        changed.set(target, newId);
        outcomes.push({ id, ok: true, ...(group.to && { new_id: newId, mailbox: group.to.path }) });
      }
    }
  }
  context.keep(kept);
  await tellIndex(changed, context);
  return outcomes;
}

const unseen = ({ to, set }: Group): string =>
  set?.junk === undefined || to
    ? 'Mail took the request, but does not show the change.'
    : 'Mail does not show the change here. It may have moved the message to or from Junk.';
