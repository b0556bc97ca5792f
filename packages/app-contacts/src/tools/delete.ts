import { BiteError, findPlace, writeTool, z } from '@bite/host';
import { describeCard, nameOf } from '../card.ts';
import { findEntry, loadDirectory, loadGroups } from '../directory.ts';
import { stateOf } from '../fields.ts';
import { createCard, deleteCard } from '../methods.ts';
import { loadAccounts } from '../places.ts';
import { checkUnchanged, readCard } from '../save.ts';

const EXTRAS = {
  photo: 'Its photo.',
  dates: 'Its dates other than the birthday.',
  relations: 'Its related names.',
  profiles: 'Its social profiles.',
  messaging: 'Its instant messaging addresses.',
};

export const remove = writeTool({
  name: 'contacts_delete',
  description: 'Delete a contact.',
  effect: 'destroy',
  changes: 'apple',
  checkWith: 'contacts_get',
  input: z.object({ id: z.string() }),
  output: z.object({ deleted: z.boolean(), id: z.string() }),
  cli: { args: ['id'], examples: ['ID --yes'] },
  untrusted: true,
  async plan({ id }, context) {
    const directory = await loadDirectory(context);
    const { card, accounts } = await findEntry(context, directory, id);
    const groups = await loadGroups(context, { ...directory, visible: [accounts[0]] });
    const losses = [
      'Any note, phonetic names and ringtones.',
      ...(card.extras ?? []).map((extra) => EXTRAS[extra]),
      ...(accounts.length > 1 ? ['Its linked cards: they come back as one.'] : []),
      ...(card.id === directory.meId ? ['Its mark as your own card.'] : []),
    ];
    return {
      data: {
        was: { card, unify: directory.unify },
        account_id: accounts[0].id,
        group_ids: groups.filter(({ memberIds }) => memberIds.includes(card.id)).map((group) => group.id),
        losses,
      },
      summary: `Delete the contact "${nameOf(card)}"`,
      preview: { would_delete: describeCard(card), undo_would_lose: losses },
      places: accounts,
    };
  },
  async commit({ was }, context) {
    await checkUnchanged(context, was);
    await context.call(deleteCard, { id: was.card.id, unify: was.unify });
    if (await readCard(context, was)) {
      throw new BiteError('save_failed', 'Contacts reported no error, but the card is still there.');
    }
    return { deleted: true, id: was.card.id };
  },
  undo: {
    plan: ({ data: { was, account_id, group_ids, losses } }) => ({
      data: { account_id, group_ids, fields: stateOf(was.card) },
      summary: `Create the contact "${nameOf(was.card)}" again`,
      losses,
    }),
    async commit(params: z.input<typeof createCard.params>, context) {
      const accounts = await loadAccounts(context);
      const account = findPlace(accounts.visible, 'account', params.account_id);
      const groups = await loadGroups(context, { ...accounts, visible: [account] });
      const group_ids = groups.map(({ id }) => id).filter((id) => params.group_ids?.includes(id));
      return { id: (await context.call(createCard, { ...params, group_ids })).card.id };
    },
  },
});
