import { readTool, z } from '@bite/host';
import { coverageShape } from '../shapes.ts';

const job = z.object({
  id: z.string(),
  name: z.string(),
  state: z.string(),
  pid: z.int(),
  started_at: z.string(),
  updated_at: z.string(),
  progress: z.object({ done: z.number(), total: z.number().optional(), message: z.string().optional() }).optional(),
  result: z.unknown().optional(),
  error: z.object({ code: z.string(), message: z.string(), fix: z.string().optional() }).optional(),
});

const output = z.object({
  total: z.int(),
  per_app: z.array(coverageShape.extend({ rows: z.int(), route: z.string().optional() })),
  newest_updated_ms: z.number().optional(),
  fts_indexed: z.boolean(),
  pending_batches: z.int(),
  pending_items: z.int(),
  size_bytes: z.int(),
  crawl: z.object({
    state: z.object({
      state: z.string(),
      job_id: z.string().optional(),
      processed: z.number().optional(),
      found: z.number().optional(),
      updated_at: z.string().optional(),
    }),
    alive: z.boolean(),
  }),
  jobs: z.array(job),
  purge_scopes: z.array(
    z.object({ app: z.string(), account: z.string().optional(), container: z.string().optional() }),
  ),
  hint: z.string().optional(),
  last_errors: z.array(z.string()).optional(),
});

export type Status = z.input<typeof output>;

export const indexStatus = readTool({
  name: 'index_status',
  description: 'What the search index holds and how fresh it is, and the progress of background jobs.',
  input: z.object({}),
  output,
  core: true,
  cli: { otherVerbs: ['index stats'], examples: [''], columns: ['app', 'rows', 'state', 'as_of', 'missing'] },
  run: async (_input, context) => (await import('../control/status.ts')).statusOf(context),
});
