import { defineCommand, z } from '@bite/host';

export const uninstallCommand = defineCommand({
  description: "Stop bite's jobs, take it out of your MCP clients and delete its files. Apple's data is not touched.",
  input: z.object({ yes: z.boolean().default(false).describe('Do it. Without this, you see what would be done.') }),
  cli: { verb: 'uninstall', examples: ['', '--yes'] },
  run: async ({ yes }, context, terminal) => (await import('../removal.ts')).uninstall(yes, context, terminal),
});
