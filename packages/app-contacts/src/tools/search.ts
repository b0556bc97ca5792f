import { BiteError, nameKey, readTool, z } from '@bite/host';
import { checkLength, invalid } from '@bite/kit/edits';
import { pageOf } from '@bite/kit/page';
import { contactOutput, describeCard } from '../card.ts';
import { type Group, loadDirectory, loadGroups } from '../directory.ts';

const MOST_QUERY = 1000;

/** A name means the group of that name in every account. */
function membersOf(groups: readonly Group[], nameOrId: string): Set<string> {
  const named = groups.filter(({ id, name }) => id === nameOrId || nameKey(name) === nameKey(nameOrId));
  if (named.length > 0) return new Set(named.flatMap(({ memberIds }) => memberIds));
  const known =
    groups.length > 0 ? `Known groups: ${groups.map(({ name }) => `"${name}"`).join(', ')}.` : 'There are none.';
  throw new BiteError('not_found', `No group is called "${nameOrId}". ${known}`);
}

export const search = readTool({
  name: 'contacts_search',
  description: 'Find contacts by name, organization, email, address or phone number in any format, or by group.',
  input: z.object({
    query: z.string().optional(),
    group: z.string().optional(),
    limit: z.int().min(1).max(500).default(25),
    cursor: z.string().optional(),
  }),
  output: z.object({ contacts: z.array(contactOutput), truncated: z.boolean(), next_cursor: z.string().optional() }),
  cli: {
    args: ['query'],
    examples: ['rivera', '"(415) 555-0110"', '--group Family'],
    columns: ['name', 'org', 'emails', 'phones', 'id'],
  },
  core: true,
  untrusted: true,
  async run({ query, group, ...page }, context) {
    if (query === undefined && group === undefined)
      throw invalid('Give a query or a group. An empty query lists everyone.');
    checkLength('query', query, MOST_QUERY);
    const [directory, { matchEntries }] = await Promise.all([loadDirectory(context), import('../match.ts')]);
    const members = group === undefined ? undefined : membersOf(await loadGroups(context, directory), group);
    const found = matchEntries(directory, query ?? '').filter(({ item }) => members?.has(item.card.id) ?? true);
    const { items, ...more } = pageOf(found, page);
    return { contacts: items.map(({ card }) => describeCard(card)), ...more };
  },
});
