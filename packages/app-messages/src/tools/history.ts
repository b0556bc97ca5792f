import { dateInput, readTool, z } from '@bite/host';
import { chatShape, messageShape } from '../shapes.ts';

export const history = readTool({
  name: 'messages_history',
  description: "Read a chat's latest messages, oldest first. next_cursor pages back.",
  core: true,
  untrusted: true,
  input: z.object({
    chat_id: z.string().trim().min(1).max(500).describe('Or a number, address or name'),
    around: z.string().optional().describe('Message id to centre on'),
    text: z.string().trim().min(1).max(1000).optional(),
    since: dateInput.optional(),
    until: dateInput.optional(),
    limit: z.int().min(1).max(200).default(100),
    cursor: z.string().optional(),
  }),
  output: z.object({
    chat: chatShape,
    messages: z.array(messageShape),
    source: z.literal('chat.db'),
    truncated: z.boolean(),
    next_cursor: z.string().optional(),
    newer_cursor: z.string().optional(),
    note: z.string().optional(),
  }),
  cli: {
    args: ['chat_id'],
    examples: ['"(415) 555-0110" --text roof', 'Family --since yesterday'],
    columns: ['time', 'from', 'text', 'attachments', 'id'],
  },
  run: async (input, context) => (await import('../history/read.ts')).readHistory(input, context),
});
