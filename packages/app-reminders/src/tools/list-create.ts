import { answersTo, BiteError, findPlace, type ReadContext, writeTool, z } from '@bite/host';
import { changedSince, checkLength, invalid } from '@bite/kit/edits';
import { MOST_TITLE } from '@bite/kit/eventkit/item';
import { shelfOutput, toShelf } from '@bite/kit/eventkit/places';
import { createList, deleteList, listReminders } from '../methods.ts';
import { lists } from '../places.ts';

type List = z.output<typeof shelfOutput>;

/** Deleting a list deletes all that is in it. */
async function checkStillEmpty(context: ReadContext, { id, title }: List): Promise<void> {
  const shelves = await lists.load(context);
  if (!shelves.has(id) || shelves.named(id).name !== title) throw changedSince('The list');
  const { reminders } = await context.call(listReminders, { calendar_ids: [id] });
  if (reminders.length > 0)
    throw new BiteError('conflict', `The list "${title}" now has reminders, so it was left alone.`);
}

export const listCreate = writeTool({
  name: 'reminders_list_create',
  description: 'Create a reminder list.',
  effect: 'create',
  changes: 'apple',
  checkWith: 'reminders_list_lists',
  input: z.object({ title: z.string(), account: z.string().optional() }),
  output: z.object({ list: shelfOutput }),
  cli: { verb: 'reminders create-list', args: ['title'], examples: ['"Packing for Lisbon"'] },
  async plan(input, context) {
    const title = input.title.trim();
    if (!title) throw invalid('title is empty.');
    checkLength('title', title, MOST_TITLE);
    const shelves = await lists.load(context);
    const account =
      input.account === undefined
        ? shelves.writable(undefined).parent
        : findPlace(shelves.accounts, 'account', input.account);
    const twin = shelves.visible.find((list) => list.parent.id === account.id && answersTo(list, title));
    if (twin)
      throw new BiteError('conflict', `${account.name} already has the list "${twin.name}", with the id ${twin.id}.`);
    return {
      data: { title, account_id: account.id },
      summary: `Create the list "${title}" in ${account.name}`,
      preview: { would_create: { title, source: account.name } },
      places: [{ kind: 'list', id: '', name: title, parent: account }],
    };
  },
  async commit(data, context) {
    const shelves = await lists.load(context);
    return { list: shelves.describe(toShelf('list', (await context.call(createList, data)).list)) };
  },
  undo: {
    async plan({ result: { list } }, context) {
      await checkStillEmpty(context, list);
      return { data: list, summary: `Delete the empty list "${list.title}"` };
    },
    async commit(list: List, context) {
      await checkStillEmpty(context, list);
      await context.call(deleteList, { id: list.id });
    },
  },
});
