import { BiteError, writeTool, z } from '@bite/host';
import type { Composition, Request } from '../compose/plan.ts';
import { addresses, composedOutput, contentInput, copiesInput, subjectInput } from '../compose/schemas.ts';
import type { ByIdPlan } from '../filing/by-id.ts';

function responseOf(
  replyTo: string | undefined,
  toAll: boolean | undefined,
  forward: string | undefined,
): Request['response'] {
  if (replyTo !== undefined && forward !== undefined)
    throw new BiteError('invalid_params', 'Give reply_to_id or forward_id, not both.');
  if (replyTo !== undefined) return { kind: 'reply', id: replyTo, toAll };
  if (toAll) throw new BiteError('invalid_params', 'reply_all needs reply_to_id.');
  return forward === undefined ? undefined : { kind: 'forward', id: forward };
}

export const draft = writeTool({
  name: 'mail_draft',
  description: 'Save a new message, reply or forward in Drafts. It never sends.',
  effect: 'create',
  changes: 'apple',
  core: true,
  untrusted: true,
  checkWith: 'mail_messages_search',
  input: z.object({
    reply_to_id: z.string().optional(),
    reply_all: z.boolean().optional(),
    forward_id: z.string().optional(),
    to: addresses.optional(),
    subject: subjectInput.optional(),
    ...copiesInput,
    ...contentInput,
  }),
  output: z.object({ drafted: z.literal(true), id: z.string(), ...composedOutput }),
  cli: { examples: ['--to ann@example.com --subject Minutes', '--reply-to-id 412-1k3x9qz --body "Thursday works."'] },

  async plan({ reply_to_id, reply_all, forward_id, ...input }, context) {
    const response = responseOf(reply_to_id, reply_all, forward_id);
    return (await import('../compose/plan.ts')).planMessage({ ...input, response }, 'draft', context);
  },

  commit: async (data: Composition, context) => (await import('../compose/commit.ts')).commitDraft(data, context),

  undo: {
    plan: async (done, context) => (await import('../compose/undo-draft.ts')).planDiscard(done, context),
    async commit(data: ByIdPlan, context) {
      await (await import('../filing/by-id.ts')).commitById(data, context);
    },
  },
});
