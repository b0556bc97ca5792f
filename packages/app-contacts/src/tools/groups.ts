import { readTool, z } from '@bite/host';
import { loadGroups } from '../directory.ts';
import { loadAccounts } from '../places.ts';

export const groups = readTool({
  name: 'contacts_groups',
  description: 'List contact groups.',
  input: z.object({}),
  output: z.object({
    groups: z.array(z.object({ id: z.string(), name: z.string(), account: z.string(), members: z.number() })),
  }),
  cli: { examples: [''], columns: ['name', 'account', 'members', 'id'] },
  async run(_input, context) {
    const found = await loadGroups(context, await loadAccounts(context));
    return {
      groups: found.map(({ id, name, account, memberIds }) => ({
        id,
        name,
        account: account.name,
        members: memberIds.length,
      })),
    };
  },
});
