import { writeTool, z } from '@bite/host';

const control = (): Promise<typeof import('../control/forget.ts')> => import('../control/forget.ts');

export const indexForget = writeTool({
  name: 'index_forget',
  description: "Erases an app, account or container from the search index and keeps it out. Apple's data stays.",
  effect: 'destroy',
  changes: 'local',
  checkWith: 'index_status',
  input: z.object({ app: z.string().optional(), account: z.string().optional(), container: z.string().optional() }),
  output: z.object({
    would_delete: z.int().optional(),
    deleted: z.int().optional(),
    scope: z.string(),
    filter: z.array(z.object({ app: z.string(), place: z.string().optional() })).optional(),
    note: z.string(),
    reclaim_warning: z.string().optional(),
  }),
  cli: { examples: ['--app messages', '--app mail --account Work --yes'] },
  plan: async (input, context) => (await control()).planForget(input, context),
  commit: async (data, context) => (await control()).forget(data, context),
});
