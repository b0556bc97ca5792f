import { definePlugin, type Plugin } from '@bite/host';
import { pickRoute } from './open-mail.ts';
import { allPlaces } from './places.ts';
import { mailSettings } from './settings.ts';
import { source } from './source.ts';

export const mail: Plugin = definePlugin({
  api: 1,
  name: 'mail',
  description: 'Apple Mail',
  settings: mailSettings,
  tools: [],
  async places(context) {
    const route = await pickRoute(context);
    return allPlaces(await route.listAccounts(context, { cached: true }), context);
  },
  source,
});
