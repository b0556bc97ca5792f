import { BiteError, writeTool, z } from '@bite/host';
import type { CrawlResult } from '../sync/worker.ts';

const control = (): Promise<typeof import('../control/rebuild.ts')> => import('../control/rebuild.ts');

export const indexRebuild = writeTool({
  name: 'index_rebuild',
  description: 'Brings the search index up to date, in the background. Searches do this by themselves.',
  effect: 'mark',
  changes: 'local',
  checkWith: 'index_status',
  input: z.object({
    app: z.string().optional(),
    mailbox: z.string().optional(),
    window_days: z.int().min(1).optional().describe('How far back this crawl of a scripted app goes.'),
    full: z.boolean().optional().describe('Read every item again.'),
    no_body: z.boolean().optional().describe('Leave mail bodies out, from now on.'),
  }),
  output: z.object({
    started: z.boolean().optional(),
    already_running: z.boolean().optional(),
    job: z.string(),
    pid: z.int(),
    window_days: z.int().optional(),
    state: z.string().optional(),
    indexed: z.int().optional(),
    errors: z.array(z.string()).optional(),
    unavailable: z.array(z.string()).optional(),
    note: z.string().optional(),
  }),
  cli: { examples: ['--wait', '--app mail --full'] },
  plan: async (input, context) => (await control()).planRebuild(input, context),
  commit: async (data, context) => (await control()).startRebuild(data, context),
  afterWait({ note, ...result }, { state, error, result: outcome }) {
    if (error) throw new BiteError(error.code, error.message, { fix: error.fix });
    return { ...result, state, ...(outcome as CrawlResult | undefined), ...(state === 'running' && { note }) };
  },
});
