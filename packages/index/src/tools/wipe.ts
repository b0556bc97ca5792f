import { writeTool, z } from '@bite/host';

const control = (): Promise<typeof import('../control/wipe.ts')> => import('../control/wipe.ts');

export const indexWipe = writeTool({
  name: 'index_wipe',
  description: "Deletes the search index, its cursors and its forget records. Apple's data stays.",
  effect: 'destroy',
  changes: 'local',
  checkWith: 'index_status',
  unlisted: true,
  input: z.object({}),
  output: z.object({ would_wipe: z.string().optional(), wiped: z.boolean().optional(), note: z.string() }),
  cli: { examples: ['--yes'] },
  plan: async (_input, context) => (await control()).planWipe(context),
  commit: async (_data, context) => (await control()).wipe(context),
});
