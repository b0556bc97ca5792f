import { definePlugin, type Plugin } from '@bite/host';

export const index: Plugin = definePlugin({
  api: 1,
  name: 'index',
  description: 'One search across all apps, on LanceDB',
  tools: [],
});
