import { BiteError, type ReadContext } from '@bite/host';
import { messageNotFound, parseMessageId } from './message-id.ts';
import { mailboxesIn, visiblePlaces, type Where } from './places.ts';
import type { MailReader, MailRoute, MessageRow } from './reader.ts';
import { locateStore } from './store/locate.ts';

/** Mail's files where this process may read them, and otherwise scripting. Decided anew for each call. */
export async function pickRoute(context: ReadContext): Promise<MailRoute> {
  const store = locateStore(context.host);
  if (typeof store === 'object') return (await import('./store/route.ts')).storeRoute(store);
  if (context.host.mode !== 'library') return (await import('./scripted/route.ts')).scriptedRoute;
  const problem = store === 'denied' ? 'may not be read' : 'holds no Mail database';
  throw new BiteError(
    store === 'denied' ? 'fda_required' : 'app_unavailable',
    `${context.host.libraryDir} ${problem}.`,
    { fix: 'Name a readable Library folder that holds Mail/V10/MailData/Envelope Index.' },
  );
}

export async function openMail(context: ReadContext): Promise<MailReader> {
  const route = await pickRoute(context);
  return route.open(context, await visiblePlaces(await route.listAccounts(context), context));
}

/** The message that a call names by `id`, and perhaps by where it is. */
export async function findMessage(reader: MailReader, input: Where & { id: string }): Promise<MessageRow> {
  const isPlaced = input.account !== undefined || input.mailbox !== undefined;
  const within = isPlaced ? mailboxesIn(reader.places, input) : undefined;
  const [message] = await reader.find([parseMessageId(input.id)], within);
  if (!message) throw messageNotFound(input.id);
  return message;
}
