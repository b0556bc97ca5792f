import { writeTool, z } from '@bite/host';
import { saveFile, savingDir } from '@bite/kit/attachment-rule';
import { findAttachment } from '../attachments.ts';
import { attachmentInput } from '../inputs.ts';

export const attachmentSave = writeTool({
  name: 'mail_attachment_save',
  description: 'Save an attachment in dir (default: the temporary folder). Never overwrites.',
  effect: 'create',
  changes: 'local',
  core: true,
  untrusted: true,
  input: attachmentInput.extend({ dir: z.string().optional() }),
  output: z.object({ saved: z.boolean(), path: z.string(), name: z.string(), size: z.int() }),
  cli: { verb: 'mail save-attachment', args: ['id'], examples: ['61815-1k2m9qa --index 1 --dir ~/Downloads'] },
  async plan(input, context) {
    const dir = savingDir(input.dir, context);
    const { message, index, name, bytes } = await findAttachment(input, context);
    const { mailbox } = message;
    return {
      data: { id: message.id, account: mailbox.account.id, mailbox: mailbox.id, index, dir },
      summary: `Save "${name}" in ${dir}`,
      preview: { name, size: bytes.length, dir },
      places: message.mailboxes,
    };
  },
  async commit(data, context) {
    const { name, bytes } = await findAttachment(data, context);
    return { saved: true, path: saveFile(data.dir, name, bytes, context), name, size: bytes.length };
  },
});
