import { definePlugin, type Plugin } from '@bite/host';

export const mail: Plugin = definePlugin({
  api: 1,
  name: 'mail',
  description: 'Apple Mail',
  tools: [],
});
