import { definePlugin, type Plugin } from '@bite/host';

export const contacts: Plugin = definePlugin({
  api: 1,
  name: 'contacts',
  description: 'Apple Contacts',
  tools: [],
});
