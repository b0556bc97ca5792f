import { writeTool, z } from '@bite/host';

export const indexCrawlCancel = writeTool({
  name: 'index_crawl_cancel',
  description: 'Stops background indexing for an hour, or else the given job. What is done stays.',
  effect: 'mark',
  changes: 'local',
  input: z.object({ job: z.string().optional() }),
  output: z.object({ cancelled: z.boolean(), pid: z.int().optional(), note: z.string() }),
  cli: { verb: 'index cancel', args: ['job'], examples: ['', 'mail-bulk-61e0f1ba'] },
  plan: ({ job }) => ({ data: { job }, summary: `Stop ${job ?? 'indexing'}`, preview: {} }),
  async commit({ job }, context) {
    const { cancelCrawls, cancelJob } = await import('../control/cancel.ts');
    return job === undefined ? cancelCrawls(context) : cancelJob(job, context);
  },
});
