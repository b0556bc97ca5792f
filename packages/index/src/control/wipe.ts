import type { Plan, ReadContext } from '@bite/host';
import { jobs } from '../jobs.ts';
import { Index } from '../open-index.ts';
import { waitForLock } from '../store/wait-for-lock.ts';
import { stopJobs } from './cancel.ts';

export const planWipe = ({ host }: ReadContext): Plan<null, { would_wipe: string; note: string }> => ({
  data: null,
  summary: 'Wipe the search index',
  preview: {
    would_wipe: Index.of(host).layout.folder,
    note: "This also clears the cursors and the forget records, so the next search, or Mail listing without disk access, indexes everything again, forgotten or not. Apple's data is untouched.",
  },
});

export async function wipe(context: ReadContext): Promise<{ wiped: boolean; note: string }> {
  const index = Index.of(context.host);
  await stopJobs(context, jobs);
  // A segment that was still being built would bring the folder back.
  const lock = await waitForLock(index.layout.lock('segments'), context.signal);
  try {
    index.layout.discard();
    index.choices.clear();
    index.close();
  } finally {
    lock.release();
  }
  return { wiped: true, note: 'The next search builds a new index.' };
}
