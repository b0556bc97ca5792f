import type { Awaitable, Entity, WriteContext } from '@bite/host';
import { chunks } from '../chunks.ts';
import { openMail, pickRoute } from '../open-mail.ts';
import type { MailReader, MessageRow } from '../reader.ts';
import type { ScriptedRow } from './live.ts';
import { recall } from './memory.ts';

/** The index takes a message whole. Bodies that would take longer than this are left to the next crawl. */
const OPENING_MS = 5000;

/** Tells the index of a write, where it cannot see for itself. */
export async function reindex(
  context: WriteContext,
  changed: (reader: MailReader) => Awaitable<(MessageRow | undefined)[]>,
  remove: readonly string[] = [],
): Promise<void> {
  const keepsBodies = recall(context.host, 'keepsBodies');
  if (keepsBodies === undefined || (await (await pickRoute(context)).source.access(context)).live) return;
  const [{ OPENED_AT_ONCE, openAll }, { entityOf }] = await Promise.all([
    import('./content.ts'),
    import('./indexed.ts'),
  ]);
  try {
    const messages = (await changed(await openMail(context))).filter(
      (message) => message !== undefined,
    ) as ScriptedRow[];
    const until = performance.now() + Math.min(OPENING_MS, context.timeLeft() - OPENING_MS);
    const upsert: Entity[] = [];
    for (const few of chunks(messages, OPENED_AT_ONCE)) {
      const contents = keepsBodies && performance.now() < until ? await openAll(context, few) : undefined;
      upsert.push(...few.map((message) => entityOf(message, contents?.get(message.row))));
    }
    await context.ingest({ upsert, remove });
  } catch {
    // The write is done, and to call it a failure would invite a repeat. The next crawl mends the index.
  }
}
