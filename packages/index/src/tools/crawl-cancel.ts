import { writeTool, z } from '@bite/host';

export const indexCrawlCancel = writeTool({
  name: 'index_crawl_cancel',
  description: 'Stops background indexing for an hour. What is indexed stays.',
  effect: 'mark',
  changes: 'local',
  input: z.object({}),
  output: z.object({ cancelled: z.boolean(), pid: z.int().optional(), note: z.string() }),
  cli: { verb: 'index cancel', examples: [''] },
  plan: () => ({ data: null, summary: 'Stop indexing', preview: {} }),
  commit: async (_data, context) => (await import('../control/cancel.ts')).cancelCrawls(context),
});
