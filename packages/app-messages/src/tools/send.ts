import { writeTool, z } from '@bite/host';

const MOST_CHARACTERS = 20_000;
const MOST_FILES = 20;

export const send = writeTool({
  name: 'messages_send',
  description: 'Send a text or files to a person or group, and check that it left.',
  effect: 'send',
  changes: 'apple',
  core: true,
  untrusted: true,
  checkWith: 'messages_history',
  input: z.object({
    to: z.string().trim().min(1).max(500).describe('Chat id, phone number or email address'),
    text: z.string().max(MOST_CHARACTERS).optional(),
    attachments: z.array(z.string()).max(MOST_FILES).default([]).describe('Absolute paths'),
    service: z.enum(['iMessage', 'SMS']).optional(),
  }),
  output: z.object({
    /** Absent where chat.db cannot be read to confirm it. */
    sent: z.literal(true).optional(),
    status: z.enum(['delivered', 'sent', 'unconfirmed']),
    to: z.string(),
    chat_id: z.string().optional(),
    message_ids: z.array(z.string()).optional(),
    note: z.string().optional(),
  }),
  cli: {
    args: ['to', 'text'],
    examples: ['+14155550110 "Thursday works"', '"iMessage;+;chat100200300" --attachments ~/Downloads/tickets.pdf'],
  },
  plan: async (input, context) => (await import('../send/plan.ts')).planSend(input, context),
  commit: async (data, context) => (await import('../send/commit.ts')).commitSend(data, context),
});
