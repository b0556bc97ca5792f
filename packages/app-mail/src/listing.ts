import type { Awaitable, ReadContext } from '@bite/host';
import { openMail, pickRoute } from './open-mail.ts';
import type { MailReader } from './reader.ts';

const STALE = 'Mail is closed, so this is what it had when it last ran. Open Mail for newer mail.';

/** Runs a listing, unless a crawl keeps Mail busy, and says when the store that it read is not being kept up. */
export async function listing<Result extends object>(
  call: { tool: string; forceLive?: boolean },
  context: ReadContext,
  list: (reader: MailReader) => Awaitable<Result>,
): Promise<(Result & { stale?: string }) | { deferred: true; tool: string }> {
  const deferral = call.forceLive ? undefined : await (await pickRoute(context)).deferral?.(context);
  if (deferral) return { deferred: true, tool: call.tool, ...deferral };
  const reader = await openMail(context);
  const isFollowed = reader.route === 'store' && context.host.mode !== 'library';
  const [isRunning, result] = await Promise.all([!isFollowed || context.host.isRunning('Mail'), list(reader)]);
  // Only now, since a crawl would have kept Mail from answering.
  if (reader.route === 'scripting' && !call.forceLive) await context.host.hooks.refresh.promise('mail', context);
  return isRunning ? result : { ...result, stale: STALE };
}
