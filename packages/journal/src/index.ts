import { definePlugin, type Plugin } from '@bite/host';

export const journal: Plugin = definePlugin({
  api: 1,
  name: 'journal',
  description: 'Activity and undo',
  tools: [],
});
