// The few fields that these tools pass on from the apps' own. Parsing a result with them drops the rest.
import { z } from '@bite/host';

const text = z.string().optional();

export const eventRow = z.object({
  id: z.string(),
  title: z.string(),
  start: z.string(),
  end: z.string(),
  location: text,
  status: text,
  my_status: text,
});

export const reminderRow = z.object({ id: z.string(), title: z.string(), due: text });

export const mailRow = z.object({ id: z.string(), from: text, subject: z.string(), date: z.string(), snippet: text });

export const textRow = z.object({ id: z.string(), from: z.string(), time: z.string(), text });

export const chatRow = z.object({
  id: z.string(),
  name: z.string(),
  group: z.literal(true).optional(),
  unread: z.int().optional(),
  last_message: textRow.omit({ id: true }).optional(),
});

export const noteRow = z.object({ id: z.string(), title: z.string(), updated: z.string(), snippet: text });
