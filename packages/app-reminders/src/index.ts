import { definePlugin, type Plugin } from '@bite/host';

export const reminders: Plugin = definePlugin({
  api: 1,
  name: 'reminders',
  description: 'Apple Reminders',
  tools: [],
});
