import { writeTool, z } from '@bite/host';
import type { Composition } from '../compose/plan.ts';
import { contentInput, copiesInput, sentOutput } from '../compose/schemas.ts';

export const reply = writeTool({
  name: 'mail_reply',
  description: 'Send a reply in its thread, quoting the original, from the address that received it.',
  effect: 'send',
  changes: 'apple',
  core: true,
  untrusted: true,
  checkWith: 'mail_messages_search',
  input: z.object({
    id: z.string(),
    mailbox: z.string().optional(),
    reply_all: z.boolean().optional(),
    ...copiesInput,
    ...contentInput,
  }),
  output: sentOutput,
  cli: { args: ['id'], examples: ['412-1k3x9qz --body "Thursday works." --reply-all'] },

  async plan({ id, mailbox, reply_all: toAll, ...input }, context) {
    const { planMessage } = await import('../compose/plan.ts');
    return planMessage({ ...input, response: { kind: 'reply', id, mailbox, toAll } }, 'send', context);
  },
  commit: async (data: Composition, context) => (await import('../compose/commit.ts')).commitSend(data, context),
});
