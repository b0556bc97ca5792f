import { dispatcher } from '@bite/kit/osa/dispatch';
import { mark, move } from './changes.ts';
import { beginResponse, discardResponse, saveDraft, send } from './compose.ts';
import { accounts, mailboxes, makeMailbox } from './mailboxes.ts';
import { messages, open, rows } from './messages.ts';

export const dispatch = dispatcher({
  accounts,
  mailboxes,
  rows,
  messages,
  open,
  mark,
  move,
  make_mailbox: makeMailbox,
  begin_response: beginResponse,
  discard_response: discardResponse,
  save_draft: saveDraft,
  send,
});
