import { definePlugin, type Plugin } from '@bite/host';

export const notes: Plugin = definePlugin({
  api: 1,
  name: 'notes',
  description: 'Apple Notes',
  tools: [],
});
