import { BiteError, type Done, type Fields, type ReadContext, type Reversal, type WriteContext } from '@bite/host';
import type { Marks } from '../methods.ts';
import { startBulk } from './bulk.ts';
import { type Begun, countOf, type Group, type Target } from './group.ts';
import { changeInline } from './inline.ts';
import { reportOn } from './schemas.ts';
import { readBack } from './steps.ts';

/** More than this go to the bulk job. */
const MOST_INLINE = 20;

/** The change that puts one message back, unless it was already as the change would leave it. */
function reversalOf(begun: Begun, target: Target): Omit<Group, 'ids'> | undefined {
  const { from, to, allMail, set = {}, selectors } = begun;
  const common = { allMail, selectors: selectors && { ...selectors, read: undefined, flagged: undefined } };
  // Moving from All Mail gives a label back without taking away the one that the message had before.
  if (to) return { ...common, from: target.wasThere && allMail ? allMail : to, to: from };
  const changed = (Object.keys(set) as (keyof Marks)[]).filter((mark) => target[mark] !== set[mark]);
  if (changed.length === 0) return undefined;
  return { ...common, from, set: Object.fromEntries(changed.map((mark) => [mark, target[mark]])) };
}

/** Goes by what Mail shows now, so it is as right for a job that was cancelled or crashed as for one that finished. */
export async function planUndo(
  { result, kept }: Done<unknown, { job?: string }>,
  context: ReadContext,
): Promise<Reversal<Group[]>> {
  if (result.job && context.jobs.get(result.job)?.state === 'running') {
    throw new BiteError('conflict', `The job ${result.job} is still running.`, {
      fix: 'Wait for it, or stop it with index_crawl_cancel.',
    });
  }
  const groups = new Map<string, Group & Required<Pick<Group, 'regainsLabels'>>>();
  let [restored, changedSince] = [0, 0];
  for (const begun of (kept ?? []) as Begun[]) {
    const done = await readBack(begun, context);
    for (const target of begun.targets) {
      const [reversal, id] = [reversalOf(begun, target), done.get(target)];
      if (reversal && !id) changedSince++;
      if (!reversal || !id) continue;
      const key = JSON.stringify(reversal);
      const group = groups.get(key) ?? { ...reversal, ids: [], regainsLabels: {} };
      groups.set(key, group);
      group.ids.push(id);
      const labels = begun.losesLabels?.[target.id];
      if (labels) group.regainsLabels[id] = labels;
      restored++;
    }
  }
  if (restored === 0 && changedSince > 0) {
    throw new BiteError('conflict', 'The mail has been moved or marked since, so it is left as it is.');
  }
  const losses = changedSince > 0 ? [`${countOf(changedSince)} that this change missed, or that changed since`] : [];
  return { data: [...groups.values()], summary: `Restore ${countOf(restored)}`, losses };
}

export async function commitUndo(groups: Group[], context: WriteContext): Promise<Fields> {
  if (groups.flatMap(({ ids }) => ids).length > MOST_INLINE) {
    const { id } = await startBulk(groups, context);
    return { job: id, ...reportOn(await context.jobs.wait(id)) };
  }
  const results = await changeInline(groups, context);
  const [failure] = results;
  if (failure && !results.some(({ ok }) => ok))
    throw new BiteError('conflict', `Nothing was restored. ${failure.reason}`);
  return { results };
}
