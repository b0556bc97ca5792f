import { definePlugin } from '@bite/host';
import { methods } from './methods.ts';
import { findPeople, nameHandles } from './people.ts';
import { allAccounts } from './places.ts';
import { source } from './source.ts';
import { create } from './tools/create.ts';
import { remove } from './tools/delete.ts';
import { get } from './tools/get.ts';
import { groups } from './tools/groups.ts';
import { search } from './tools/search.ts';
import { update } from './tools/update.ts';

export const contacts = definePlugin({
  api: 1,
  name: 'contacts',
  description: 'Cards and groups in Contacts',
  tools: [search, get, create, update, remove, groups],
  bridge: { module: 'ContactsBridge', methods },
  places: allAccounts,
  source,
  resources: [{ uri: 'bite://contacts/groups', description: 'Your contact groups', tool: groups.name }],
  setup({ hooks }) {
    hooks.findPeople.tapPromise('contacts', findPeople);
    hooks.nameHandles.tapPromise('contacts', nameHandles);
  },
});
