// What the tools that mark, move and delete have in common. It loads at every start, so the work is elsewhere.
import { type JobStatus, type Undo, z } from '@bite/host';
import { forceLiveInput, whereInput } from '../inputs.ts';
import type { Group } from './group.ts';

const MOST_IDS = 500;

export const byIdInput = {
  id: z.string().optional(),
  ids: z.array(z.string()).min(1).max(MOST_IDS).optional(),
  ...whereInput.shape,
  ...forceLiveInput,
};

export const marksInput = {
  read: z.boolean().optional(),
  flagged: z.boolean().optional(),
  junk: z.boolean().optional(),
};

const outcome = z.object({
  id: z.string(),
  ok: z.boolean(),
  new_id: z.string().optional(),
  mailbox: z.string().optional(),
  reason: z.string().optional(),
});
export type Outcome = z.output<typeof outcome>;

/** `id` gives the outcome's own fields, and `ids` gives `results`. `count` is how many really changed. */
export const byIdOutput = {
  ...outcome.pick({ id: true, new_id: true, mailbox: true }).partial().shape,
  count: z.int(),
  results: z.array(outcome).optional(),
};

const part = z.string().trim().min(1);

export const bulkInput = {
  mailbox: z.string(),
  account: z.string().optional(),
  from: z.array(part).min(1).optional().describe('Any of these senders'),
  subject: part.optional(),
  unread: z.boolean().optional(),
  older_than_days: z.int().positive().optional(),
  keep_flagged: z.boolean().optional(),
  ...forceLiveInput,
};

/** `left_alone` had changed since the preview. `failed` are those that Mail did not change when asked. */
const tally = z.object({ done: z.int(), left_alone: z.int(), failed: z.int(), one_by_one: z.int() });
export type Tally = z.output<typeof tally>;

export const bulkOutput = z.object({
  started: z.boolean(),
  job: z.string().optional(),
  pid: z.int().optional(),
  mailbox: z.string(),
  account: z.string(),
  selection: z.string(),
  count: z.int(),
  state: z.string().optional(),
  ...tally.partial().shape,
  note: z.string().optional(),
});

export const FOLLOW_JOB = 'index_status follows the job, index_crawl_cancel stops it, and undo reverses it.';

function noteOn({ state, error }: JobStatus, counts: Tally | undefined): string | undefined {
  if (state === 'running') return FOLLOW_JOB;
  if (state === 'expired')
    return 'It was interrupted over an hour ago. Preview and confirm again for the rest, or undo.';
  const stopped = 'It stopped part of the way. Preview again for the rest, or undo.';
  if (state !== 'done') return error ? `${error.message} ${stopped}` : stopped;
  return counts?.one_by_one
    ? "Where Mail's own selection differed from the preview, it went message by message."
    : undefined;
}

/** How a bulk job stands, for whoever waited for it. */
export function reportOn(job: JobStatus): Partial<Tally> & { state: string; note?: string } {
  const counts = tally.safeParse(job.result).data;
  return { state: job.state, ...counts, note: noteOn(job, counts) };
}

export const afterWait = (result: z.output<typeof bulkOutput>, job: JobStatus): z.input<typeof bulkOutput> => ({
  ...result,
  ...reportOn(job),
});

export const undoFiling: Undo<unknown, { job?: string | undefined; count: number }, Group[]> = {
  plan: async (done, context) => (await import('./undo.ts')).planUndo(done, context),
  commit: async (groups, context) => (await import('./undo.ts')).commitUndo(groups, context),
};
