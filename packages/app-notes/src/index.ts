import { definePlugin, type Plugin } from '@bite/host';
import { methods } from './methods.ts';
import { source } from './source.ts';
import { create } from './tools/create.ts';
import { remove } from './tools/delete.ts';
import { folders } from './tools/folders.ts';
import { get } from './tools/get.ts';
import { search } from './tools/search.ts';
import { update } from './tools/update.ts';

export const notes: Plugin = definePlugin({
  api: 1,
  name: 'notes',
  description: 'Apple Notes',
  tools: [folders, search, get, create, update, remove],
  bridge: { module: 'NotesBridge', methods: Object.values(methods) },
  places: async (context, options) => (await import('./places.ts')).allPlaces(context, options?.mayAsk),
  source,
  resources: [{ uri: 'bite://notes/folders', description: 'The folders in Notes', tool: folders.name }],
  setup(host) {
    host.hooks.purge.tapPromise('notes', async () => (await import('./scripted/known-accounts.ts')).forgetHidden(host));
  },
});
