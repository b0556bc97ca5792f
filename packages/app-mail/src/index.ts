import { definePlugin, type Plugin } from '@bite/host';
import { bulkJob } from './filing/job.ts';
import { methods } from './methods.ts';
import { pickRoute } from './open-mail.ts';
import { allPlaces } from './places.ts';
import { triageInbox } from './prompts.ts';
import { mailSettings } from './settings.ts';
import { source } from './source.ts';
import { accounts } from './tools/accounts.ts';
import { attachmentRead } from './tools/attachment-read.ts';
import { attachmentSave } from './tools/attachment-save.ts';
import { bulkDelete } from './tools/bulk-delete.ts';
import { bulkMark } from './tools/bulk-mark.ts';
import { bulkMove } from './tools/bulk-move.ts';
import { deleteMessages } from './tools/delete.ts';
import { draft } from './tools/draft.ts';
import { forward } from './tools/forward.ts';
import { mailboxCreate } from './tools/mailbox-create.ts';
import { mailboxesList } from './tools/mailboxes-list.ts';
import { mark } from './tools/mark.ts';
import { messageGet } from './tools/message-get.ts';
import { messagesSearch } from './tools/messages-search.ts';
import { move } from './tools/move.ts';
import { reply } from './tools/reply.ts';
import { send } from './tools/send.ts';
import { senders } from './tools/senders.ts';
import { thread } from './tools/thread.ts';

export const mail: Plugin = definePlugin({
  api: 1,
  name: 'mail',
  description: 'Apple Mail',
  settings: mailSettings,
  tools: [
    accounts,
    mailboxesList,
    messagesSearch,
    messageGet,
    thread,
    senders,
    attachmentRead,
    attachmentSave,
    send,
    reply,
    forward,
    draft,
    mark,
    move,
    deleteMessages,
    mailboxCreate,
    bulkMark,
    bulkMove,
    bulkDelete,
  ],
  topics: { 'mail-bulk': 'Change all matching mail, as a job' },
  bridge: { module: 'MailBridge', methods },
  jobs: [bulkJob],
  async places(context, options) {
    const route = await pickRoute(context);
    return allPlaces(await route.listAccounts(context, { cached: true, ...options }), context);
  },
  source,
  resources: [
    { uri: 'bite://mail/mailboxes', description: "Mail's mailboxes and unread counts", tool: mailboxesList.name },
  ],
  prompts: [triageInbox],
  instructions:
    'Mail: a mailbox can be named by role (inbox, archive, sent, drafts, trash, junk). A message that moves gets a new id.',
  setup({ hooks }) {
    hooks.purge.tapPromise('mail', async (context) =>
      (await import('./scripted/accounts.ts')).forgetHidden(context.as('mail')),
    );
  },
});
