import { z } from '@bite/host';

const flag = z.literal(true).optional();

export const chatShape = z.object({
  id: z.string(),
  name: z.string(),
  participants: z.array(z.string()),
  group: flag,
  service: z.string().optional(),
});

export const recentChatShape = chatShape.extend({
  unread: z.int().optional(),
  last_message: z.object({ time: z.string(), from: z.string(), text: z.string() }).optional(),
});

export const messageShape = z.object({
  id: z.string(),
  time: z.string(),
  from: z.string(),
  from_me: z.boolean(),
  text: z.string().optional(),
  subject: z.string().optional(),
  /** What happened to the group. The text says it in words. */
  event: z.string().optional(),
  /** The bundle id of the iMessage app that made it. */
  app: z.string().optional(),
  reply_to: z.string().optional(),
  attachments: z
    .array(
      z.object({
        name: z.string(),
        type: z.string().optional(),
        bytes: z.int().optional(),
        path: z.string().optional(),
      }),
    )
    .optional(),
  reactions: z.array(z.object({ type: z.string(), from: z.string() })).optional(),
  transcribed: flag,
  edited: flag,
  unsent: flag,
  partly_unsent: flag,
  scheduled: flag,
  failed: flag,
  damaged: flag,
  text_truncated: flag,
});
