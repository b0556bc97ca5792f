import { definePlugin, type Plugin } from '@bite/host';

export const messages: Plugin = definePlugin({
  api: 1,
  name: 'messages',
  description: 'Apple Messages',
  tools: [],
});
