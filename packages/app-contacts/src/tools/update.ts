import { writeTool, z } from '@bite/host';
import { checkEdit, differing } from '@bite/kit/edits';
import { contactOutput, describeCard, nameOf } from '../card.ts';
import { findEntry, loadDirectory } from '../directory.ts';
import { CLEARABLE, CLI_ALIASES, cardInput, stateOf, toFields } from '../fields.ts';
import { readNote } from '../note.ts';
import { checkUnchanged, type Snapshot, saveUpdate, type Update } from '../save.ts';

export const update = writeTool({
  name: 'contacts_update',
  description: 'Change a contact; what is not named stays. A list that is given replaces the old one.',
  effect: 'update',
  changes: 'apple',
  checkWith: 'contacts_get',
  input: z.object({ id: z.string(), ...cardInput.shape, clear: z.array(z.enum(CLEARABLE)).optional() }),
  output: z.object({ contact: contactOutput, warning: z.string().optional() }),
  cli: {
    args: ['id'],
    flagAliases: CLI_ALIASES,
    examples: ['ID --org "Summit Roofing" --job-title Foreman', 'ID --clear birthday'],
  },
  untrusted: true,
  async plan({ id, clear = [], ...named }, context) {
    checkEdit(named, clear);
    const directory = await loadDirectory(context);
    const { card, accounts } = await findEntry(context, directory, id);
    const fields = differing(toFields(named, clear, card), stateOf(card));
    const note = clear.includes('note') ? '' : named.note;
    const before = {
      card,
      unify: directory.unify,
      note: note === undefined ? undefined : await readNote(context, card.id),
    };
    return {
      data: { before, fields, note },
      summary: `Change the contact "${nameOf(card)}"`,
      preview: { before: describeCard(card, before.note), after: describeCard({ ...card, ...fields }, note) },
      places: accounts,
    };
  },
  async commit(data, context) {
    const { warning, ...saved } = await saveUpdate(data, context);
    context.keep(saved);
    return { contact: describeCard(saved.card, saved.note), warning };
  },
  undo: {
    async plan({ data: { before }, kept }, context) {
      const saved = kept as Snapshot;
      await checkUnchanged(context, saved);
      return {
        data: { before: saved, fields: differing(stateOf(before.card), stateOf(saved.card)), note: before.note },
        summary: `Change the contact "${nameOf(before.card)}" back`,
      };
    },
    async commit(data: Update, context) {
      const { card, warning } = await saveUpdate(data, context);
      return { id: card.id, warning };
    },
  },
});
