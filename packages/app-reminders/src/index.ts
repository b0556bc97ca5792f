import { definePlugin } from '@bite/host';
import { methods } from './methods.ts';
import { lists } from './places.ts';
import { source } from './source.ts';
import { create } from './tools/create.ts';
import { remove } from './tools/delete.ts';
import { listCreate } from './tools/list-create.ts';
import { listLists } from './tools/list-lists.ts';
import { search } from './tools/search.ts';
import { update } from './tools/update.ts';

export const reminders = definePlugin({
  api: 1,
  name: 'reminders',
  description: 'Reminders and their lists',
  tools: [listLists, search, create, update, remove, listCreate],
  bridge: { module: 'RemindersBridge', methods },
  // Reading `lists.all` here would load its module, and build the methods' schemas, at every start.
  places: (context) => lists.all(context),
  source,
  resources: [{ uri: 'bite://reminders/lists', description: 'Your reminder lists', tool: listLists.name }],
});
