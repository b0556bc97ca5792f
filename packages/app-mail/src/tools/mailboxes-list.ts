import { readTool, z } from '@bite/host';
import { listing } from '../listing.ts';
import { listingFields } from '../outputs.ts';
import { mailboxesIn } from '../places.ts';
import { ROLES } from '../roles.ts';

const mailbox = z.object({
  name: z.string().describe('Its path in the account.'),
  account: z.string(),
  role: z.enum(ROLES).optional(),
  unread: z.int().optional(),
  total: z.int().optional(),
});

export const mailboxesList = readTool({
  name: 'mail_mailboxes_list',
  description: 'List mailboxes with their roles and counts.',
  core: true,
  input: z.object({ account: z.string().optional(), force_live: z.boolean().optional() }),
  output: z.object({ mailboxes: z.array(mailbox).optional(), ...listingFields }),
  cli: {
    verb: 'mail mailboxes',
    examples: ['--account iCloud'],
    columns: ['account', 'name', 'role', 'unread', 'total'],
  },
  run: (input, context) =>
    listing({ tool: 'mail_mailboxes_list', forceLive: input.force_live }, context, async (reader) => {
      const mailboxes = mailboxesIn(reader.places, input);
      const counts = await reader.counts(mailboxes);
      return {
        mailboxes: mailboxes.map(({ id, path, account, role }) => ({
          name: path,
          account: account.name,
          role,
          ...counts.get(id),
        })),
      };
    }),
});
