import type { Host } from '@bite/host';
import { opened } from './opened.ts';

const NAME = 'index';

/** Each tap loads its code when it first fires, since a start that only lists tools needs none. */
export function tapHooks(host: Host): void {
  const { hooks } = host;
  const closing = new AbortController();
  let watching: Promise<void> | undefined;

  hooks.ingest.tapPromise(NAME, async ({ app, batch }, context) =>
    (await import('./sync/crawl.ts')).ingest(app, batch, context),
  );
  hooks.search.tapPromise(NAME, async (query, context) =>
    (await import('./search/find.ts')).find(query, context.as(NAME)),
  );
  hooks.refresh.tapPromise(NAME, async (app, context) =>
    (await import('./sync/refresh.ts')).refresh(app, context.as(NAME)),
  );
  hooks.purge.tapPromise(NAME, async (context) => (await import('./sync/purge.ts')).purge(context.as(NAME)));
  hooks.doctor.tapPromise(NAME, async ({ checks }, context) => {
    checks.push(await (await import('./control/status.ts')).checkIndex(context.as(NAME)));
  });
  hooks.afterCommit.tap(NAME, ({ plugin }) => opened.get(host)?.noteWrite(plugin));
  hooks.serve.tap(NAME, (context) => {
    watching = import('./sync/watch.ts').then(({ watch }) => watch(context.as(NAME), closing.signal));
  });
  hooks.close.tapPromise(NAME, async () => {
    closing.abort();
    await watching;
    opened.get(host)?.close();
  });
}
