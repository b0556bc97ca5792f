import { definePlugin, type Plugin } from '@bite/host';

export const setup: Plugin = definePlugin({
  api: 1,
  name: 'setup',
  description: "Set-up, diagnosis and the helper's installer",
  tools: [],
});
