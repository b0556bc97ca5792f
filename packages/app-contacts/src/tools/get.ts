import { readTool, z } from '@bite/host';
import { contactOutput, describeCard } from '../card.ts';
import { findEntry, loadDirectory } from '../directory.ts';
import { readNote } from '../note.ts';

export const get = readTool({
  name: 'contacts_get',
  description: 'Get a contact. The id "me" is the user\'s own card.',
  input: z.object({ id: z.string(), with_note: z.boolean().optional().describe('Opens the Contacts app') }),
  output: z.object({ contact: contactOutput }),
  cli: { args: ['id'], examples: ['me', 'ID --with-note'] },
  core: true,
  untrusted: true,
  async run({ id, with_note }, context) {
    const { card } = await findEntry(context, await loadDirectory(context), id);
    return { contact: describeCard(card, with_note ? await readNote(context, card.id) : undefined) };
  },
});
