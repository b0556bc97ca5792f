import { rm } from 'node:fs/promises';
import { defineCommand, z } from '@bite/host';
import { sandboxFolder } from '../data-folder.ts';

export const sandboxReset = defineCommand({
  description: 'Delete the made-up Mac with its index and journal. Its next use makes a fresh one.',
  input: z.object({}),
  cli: { verb: 'sandbox reset', examples: [''] },
  async run(_, { host }, terminal) {
    const folder = sandboxFolder(host.dataDir);
    if (folder) {
      await terminal.stopJobs(folder);
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
    return { reset: true };
  },
});
