import { BiteError, type ReadContext } from '@bite/host';
import type { MailRoute, MessageContent, MessageRow } from '../reader.ts';

function refuse(): never {
  throw new BiteError('fda_required', 'Reading Mail needs Full Disk Access.');
}

export const scriptedRoute: MailRoute = {
  listAccounts: refuse,
  open: refuse,
  source: { access: refuse, crawl: refuse },
};

/** Asks Mail for a message. The store route calls this too, for a message that has no file on disk. */
export const scriptedContent: (context: ReadContext, message: MessageRow) => Promise<MessageContent> = refuse;
