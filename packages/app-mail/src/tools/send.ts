import { writeTool, z } from '@bite/host';
import type { Composition } from '../compose/plan.ts';
import { addresses, contentInput, copiesInput, sentOutput, subjectInput } from '../compose/schemas.ts';

export const send = writeTool({
  name: 'mail_send',
  description: 'Send new mail, by default from the account used most.',
  effect: 'send',
  changes: 'apple',
  core: true,
  checkWith: 'mail_messages_search',
  input: z.object({ to: addresses, subject: subjectInput, ...copiesInput, ...contentInput }),
  output: sentOutput,
  cli: { examples: ['--to ann@example.com --subject Minutes --body "See **page 2**" --attachments minutes.pdf'] },

  plan: async (input, context) => (await import('../compose/plan.ts')).planMessage(input, 'send', context),
  commit: async (data: Composition, context) => (await import('../compose/commit.ts')).commitSend(data, context),
});
