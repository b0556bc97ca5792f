import { readTool, z } from '@bite/host';
import { findAttachment } from '../attachments.ts';
import { attachmentInput } from '../inputs.ts';
import { pageFields, pageOfText } from '../text-page.ts';

export const attachmentRead = readTool({
  name: 'mail_attachment_read',
  description: 'Read the text of a PDF, Word, text, calendar or mail attachment, paged.',
  core: true,
  untrusted: true,
  input: attachmentInput.extend({ cursor: z.string().optional() }),
  output: z.object({
    name: z.string(),
    type: z.string(),
    text: z.string(),
    note: z.string().optional(),
    ...pageFields,
  }),
  cli: { verb: 'mail read-attachment', args: ['id'], examples: ['61815-1k2m9qa --name invoice.pdf'] },
  async run(input, context) {
    const attachment = await findAttachment(input, context);
    const text = await (await import('../documents/text.ts')).textOf(attachment, context);
    const note = text.trim() === '' ? 'The file holds no text. A scan holds only pictures of it.' : undefined;
    return { name: attachment.name, type: attachment.type, note, ...pageOfText(text, input.cursor) };
  },
});
