import { readTool, z } from '@bite/host';
import { encodeCursor } from '@bite/kit/cursor';
import { messageInput } from '../inputs.ts';
import { withHeaders } from '../message-row.ts';
import { findMessage, openMail } from '../open-mail.ts';
import { messageSummary, summarize } from '../outputs.ts';
import { isOlder, positionIn, positionOf } from '../position.ts';
import type { MessageContent } from '../reader.ts';
import { pageOfText } from '../text-page.ts';

const MESSAGE_LENGTH = 4000;
const PAGE_LENGTH = 40_000;
/** Asking Mail for one more body could take this long. */
const RESERVE_MS = 15_000;
/** What a forward quotes is not in its conversation. */
const FORWARD = /^\s*(?:fwd?|wg|wtr|tr|rv|enc|i|vb|vl|doorst|pd|転送|转发|轉寄|전달)\s?[:：]/i;

const entry = messageSummary.extend({
  content: z.string(),
  content_truncated: z.literal(true).optional().describe('mail_message_get has the rest.'),
  content_missing: z.string().optional(),
});

async function ownWords({ subject, text }: MessageContent, isFirst: boolean): Promise<string> {
  const { splitQuotations } = await import('../mime/quotations.ts');
  return isFirst || FORWARD.test(subject) ? text.trim() : splitQuotations(text).own;
}

export const thread = readTool({
  name: 'mail_thread',
  description: "Read a message's conversation, oldest first, without repeated quotations.",
  core: true,
  untrusted: true,
  input: messageInput.extend({ limit: z.int().min(1).max(200).default(20), cursor: z.string().optional() }),
  output: z.object({
    messages: z.array(entry),
    count: z.int(),
    truncated: z.boolean(),
    next_cursor: z.string().optional(),
  }),
  cli: { args: ['id'], examples: ['61815-1k2m9qa'], columns: ['id', 'date', 'from', 'content'] },
  async run(input, context) {
    const reader = await openMail(context);
    const all = await reader.thread(await findMessage(reader, input));
    const start = positionIn(input.cursor);
    const rest = all.filter((one) => !start || !isOlder(one, start));
    const messages: z.input<typeof entry>[] = [];
    let length = 0;
    for (const message of rest.slice(0, input.limit)) {
      const content = await reader.content(message);
      const { text, truncated } = pageOfText(await ownWords(content, message === all[0]), undefined, MESSAGE_LENGTH);
      const summary = summarize(withHeaders(message, content));
      messages.push({ ...summary, content: text, content_truncated: truncated, content_missing: content.bodyMissing });
      length += text.length;
      if (length > PAGE_LENGTH || context.timeLeft() < RESERVE_MS) break;
    }
    const next = rest[messages.length];
    return {
      messages,
      count: all.length,
      truncated: next !== undefined,
      next_cursor: next && encodeCursor(positionOf(next)),
    };
  },
});
