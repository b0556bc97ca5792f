import { defineCommand, z } from '@bite/host';
import { CLIENT_KEYS } from '../clients/catalog.ts';

const input = z.object({
  yes: z.boolean().default(false).describe('Ask nothing: set up every client that is found, and start the index.'),
  all_clients: z.boolean().default(false).describe('The same as --yes.'),
  client: z.array(z.enum(CLIENT_KEYS)).optional().describe('Set up only this client, even if it is not found.'),
  dry_run: z.boolean().default(false),
});

export type SetupOptions = z.output<typeof input>;

export const setupCommand = defineCommand({
  description: 'Build the helper, ask for permissions, add bite to your MCP clients and start the first index.',
  input,
  cli: { verb: 'setup', examples: ['', '--yes', '--client cursor --dry-run', '--sandbox --yes'] },
  run: async (...given) => (await import('../first-run.ts')).setUp(...given),
});
