import { readTool, z } from '@bite/host';
import { formatTime } from '@bite/kit/dates';
import { messageInput } from '../inputs.ts';
import { withHeaders } from '../message-row.ts';
import { findMessage, openMail } from '../open-mail.ts';
import { addressList, messageSummary, summarize } from '../outputs.ts';
import { pageFields, pageOfText } from '../text-page.ts';

const addresses = z.array(z.string()).optional();
const attachment = z.object({
  index: z.int(),
  name: z.string(),
  type: z.string(),
  size: z.int().optional(),
  downloaded: z.literal(false).optional(),
});

export const messageGet = readTool({
  name: 'mail_message_get',
  description: 'Read a message: headers, text (paged) and attachment list.',
  core: true,
  untrusted: true,
  input: messageInput.extend({ cursor: z.string().optional() }),
  output: z.object({
    message: messageSummary.omit({ attachment_names: true, snippet: true }).extend({
      cc: addresses,
      bcc: addresses,
      reply_to: addresses,
      date_received: z.string(),
      date_sent: z.string().optional(),
      message_id: z.string().optional(),
      unsubscribe: z.string().optional(),
      content: z.string(),
      content_missing: z.string().optional().describe('Why the content is absent or incomplete.'),
      attachments: z.array(attachment),
    }),
    ...pageFields,
  }),
  cli: { verb: 'mail get', args: ['id'], examples: ['61815-1k2m9qa', '61815'] },
  async run(input, context) {
    const reader = await openMail(context);
    const message = await findMessage(reader, input);
    const content = await reader.content(message);
    const { text, ...page } = pageOfText(content.text, input.cursor);
    const whole = withHeaders(message, content);
    const summary = summarize(whole);
    return {
      message: {
        ...summary,
        to: addressList(content.to) ?? addressList(message.to),
        cc: addressList(content.cc),
        bcc: addressList(content.bcc),
        reply_to: addressList(content.replyTo),
        date_received: summary.date,
        date_sent: content.sent === undefined ? undefined : formatTime(content.sent),
        message_id: whole.messageId,
        unsubscribe: content.unsubscribe,
        content: text,
        content_missing: content.bodyMissing,
        attachments: content.attachments.map(({ name, type, size, isOnDemand }, index) => ({
          index,
          name,
          type,
          size,
          downloaded: size === undefined && !isOnDemand ? (false as const) : undefined,
        })),
      },
      ...page,
    };
  },
});
