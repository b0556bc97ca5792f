import { readTool, z } from '@bite/host';
import { listing } from '../listing.ts';
import { listingFields } from '../outputs.ts';
import { LOCAL_ACCOUNT } from '../places.ts';
import { ROLES } from '../roles.ts';

const account = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().optional(),
  missing_roles: z.array(z.enum(ROLES)).optional().describe('Set these under mailbox_roles in the config.'),
});

export const accounts = readTool({
  name: 'mail_accounts',
  description: 'List mail accounts.',
  input: z.object({ force_live: z.boolean().optional() }),
  output: z.object({ accounts: z.array(account).optional(), ...listingFields }),
  cli: { examples: [''], columns: ['name', 'email', 'missing_roles'] },
  run: (input, context) =>
    listing({ tool: 'mail_accounts', forceLive: input.force_live }, context, ({ places }) => ({
      accounts: places.accounts.map(({ id, name, emails }) => {
        const roles = places.mailboxes.filter((mailbox) => mailbox.account.id === id).map(({ role }) => role);
        const missing = id === LOCAL_ACCOUNT ? [] : ROLES.filter((role) => !roles.includes(role));
        return { id, name, email: emails[0], missing_roles: missing.length > 0 ? missing : undefined };
      }),
    })),
});
