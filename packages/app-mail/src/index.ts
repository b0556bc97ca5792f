import { definePlugin, type Plugin } from '@bite/host';
import { pickRoute } from './open-mail.ts';
import { allPlaces } from './places.ts';
import { triageInbox } from './prompts.ts';
import { mailSettings } from './settings.ts';
import { source } from './source.ts';
import { accounts } from './tools/accounts.ts';
import { attachmentRead } from './tools/attachment-read.ts';
import { attachmentSave } from './tools/attachment-save.ts';
import { mailboxesList } from './tools/mailboxes-list.ts';
import { messageGet } from './tools/message-get.ts';
import { messagesSearch } from './tools/messages-search.ts';
import { senders } from './tools/senders.ts';
import { thread } from './tools/thread.ts';

export const mail: Plugin = definePlugin({
  api: 1,
  name: 'mail',
  description: 'Apple Mail',
  settings: mailSettings,
  tools: [accounts, mailboxesList, messagesSearch, messageGet, thread, senders, attachmentRead, attachmentSave],
  async places(context) {
    const route = await pickRoute(context);
    return allPlaces(await route.listAccounts(context, { cached: true }), context);
  },
  source,
  resources: [
    { uri: 'bite://mail/mailboxes', description: "Mail's mailboxes and unread counts", tool: mailboxesList.name },
  ],
  prompts: [triageInbox],
  instructions:
    'Mail: a mailbox can be named by role (inbox, archive, sent, drafts, trash, junk). A message that moves gets a new id.',
});
