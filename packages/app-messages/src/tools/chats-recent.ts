import { readTool, z } from '@bite/host';
import { recentChatShape } from '../shapes.ts';

export const chatsRecent = readTool({
  name: 'messages_chats_recent',
  description: 'List Messages chats, newest first, with unread count and last message.',
  core: true,
  untrusted: true,
  input: z.object({
    person: z.string().trim().min(1).max(500).optional().describe('Name, number or address; finds their groups too'),
    unread: z.boolean().optional(),
    limit: z.int().min(1).max(200).default(20),
    cursor: z.string().optional(),
  }),
  output: z.object({
    chats: z.array(recentChatShape),
    truncated: z.boolean(),
    next_cursor: z.string().optional(),
    note: z.string().optional(),
  }),
  cli: {
    verb: 'messages chats',
    examples: ['--unread', '--person "(415) 555-0110"'],
    columns: ['name', 'unread', 'last_message', 'id'],
  },
  run: async (input, context) => (await import('../recent.ts')).recentChats(input, context),
});
