import { definePlugin, type Plugin } from '@bite/host';
import { attachmentSettings } from '@bite/kit/attachment-rule';
import { listChats, sendItem } from './methods.ts';
import { source } from './source.ts';
import { chatsRecent } from './tools/chats-recent.ts';
import { history } from './tools/history.ts';
import { send } from './tools/send.ts';

export const messages: Plugin = definePlugin({
  api: 1,
  name: 'messages',
  description: 'Apple Messages',
  tools: [chatsRecent, history, send],
  settings: attachmentSettings,
  bridge: { module: 'MessagesBridge', methods: [listChats, sendItem] },
  places: async (context) => (await import('./places.ts')).allChats(context),
  source,
});
