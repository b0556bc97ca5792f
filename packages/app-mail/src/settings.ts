import { z } from '@bite/host';
import { ROLES } from './roles.ts';

export const mailSettings = z.object({
  default_mail_account: z.string().optional().describe('The account that sends when a call names none.'),
  attachment_dirs: z.array(z.string()).default([]).describe('More folders that attachments may come from or go to.'),
  mailbox_roles: z
    .record(z.string(), z.partialRecord(z.enum(ROLES), z.string()))
    .default({})
    .describe('By account, the mailbox that has each role, where its name does not tell.'),
});
