import { writeTool, z } from '@bite/host';
import type { Composition } from '../compose/plan.ts';
import { addresses, contentInput, copiesInput, sentOutput } from '../compose/schemas.ts';

export const forward = writeTool({
  name: 'mail_forward',
  description: 'Forward a message with its attachments.',
  effect: 'send',
  changes: 'apple',
  untrusted: true,
  checkWith: 'mail_messages_search',
  input: z.object({ id: z.string(), mailbox: z.string().optional(), to: addresses, ...copiesInput, ...contentInput }),
  output: sentOutput,
  cli: { args: ['id'], examples: ['412-1k3x9qz --to ann@example.com'] },

  async plan({ id, mailbox, ...input }, context) {
    const { planMessage } = await import('../compose/plan.ts');
    return planMessage({ ...input, response: { kind: 'forward', id, mailbox } }, 'send', context);
  },
  commit: async (data: Composition, context) => (await import('../compose/commit.ts')).commitSend(data, context),
});
