import { z } from '@bite/host';
import { attachmentSettings } from '@bite/kit/attachment-rule';
import { ROLES } from './roles.ts';

export const mailSettings = z.object({
  default_mail_account: z.string().optional().describe('The account that sends when a call names none.'),
  ...attachmentSettings.shape,
  mailbox_roles: z
    .record(z.string(), z.partialRecord(z.enum(ROLES), z.string()))
    .default({})
    .describe('By account, the mailbox that has each role, where its name does not tell.'),
});
