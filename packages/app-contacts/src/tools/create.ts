import { BiteError, findPlace, writeTool, z } from '@bite/host';
import { invalid } from '@bite/kit/edits';
import { contactOutput, describeCard, nameOf } from '../card.ts';
import { CLI_ALIASES, cardInput, toFields } from '../fields.ts';
import { createCard, deleteCard } from '../methods.ts';
import { loadAccounts } from '../places.ts';
import { checkUnchanged, type Snapshot, saveNote } from '../save.ts';

export const create = writeTool({
  name: 'contacts_create',
  description: 'Create a contact. Emails, phones and urls may have a label: work=ada@example.com.',
  effect: 'create',
  changes: 'apple',
  checkWith: 'contacts_search',
  input: cardInput.extend({ account: z.string().optional() }),
  output: z.object({ contact: contactOutput, warning: z.string().optional() }),
  cli: {
    flagAliases: CLI_ALIASES,
    examples: ['--first Ada --last Quill --email work=ada@example.com --phone "mobile=+1 415 555 0188"'],
  },
  async plan(input, context) {
    const named = toFields(input);
    const name = nameOf(named);
    if (!name) throw invalid('A contact needs a name, an organization, an email address or a phone number.');
    const fields = { ...named, company: name === named.org };
    const accounts = await loadAccounts(context);
    const account =
      input.account === undefined ? accounts.default : findPlace(accounts.visible, 'account', input.account);
    if (!account) throw new BiteError('not_found', 'There is no account that takes new contacts.');
    return {
      data: { account_id: account.id, fields, note: input.note },
      summary: `Create the contact "${name}" in ${account.name}`,
      preview: {
        would_create: { ...describeCard({ id: '', ...fields }, input.note), id: undefined },
        account: account.name,
      },
      places: [account],
    };
  },
  async commit({ note, ...params }, context) {
    const { card } = await context.call(createCard, params);
    const { warning, ...saved } = await saveNote(context, { card, unify: false }, note);
    context.keep(saved);
    return { contact: describeCard(card, saved.note), warning };
  },
  undo: {
    async plan({ kept }, context) {
      const made = kept as Snapshot;
      await checkUnchanged(context, made);
      const losses = made.note === undefined ? ['Any note that was added in Contacts since.'] : [];
      return { data: made, summary: `Delete the contact "${nameOf(made.card)}"`, losses };
    },
    async commit(made: Snapshot, context) {
      await checkUnchanged(context, made);
      await context.call(deleteCard, { id: made.card.id, unify: false });
    },
  },
});
