import { definePlugin, type Plugin } from '@bite/host';

export const calendar: Plugin = definePlugin({
  api: 1,
  name: 'calendar',
  description: 'Apple Calendar',
  tools: [],
});
