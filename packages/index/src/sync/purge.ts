import type { ReadContext } from '@bite/host';
import { upkeepJob } from '../jobs.ts';
import { Index } from '../open-index.ts';
import { lastErasure } from '../segments/policy.ts';
import type { Catalog } from '../store/catalog.ts';
import { eraseApp } from '../store/erase.ts';
import { allSources, updateSource } from '../store/sources.ts';
import { enforce } from './exclusion.ts';
import { appsOf, openFeed } from './feed.ts';

const PURGE_WAIT_MS = 5000;
/** Leaves time to answer, once a wait for the worker is over. */
const SPARE_MS = 3000;

/** Has a worker clear the disk of what was just deleted. False if it is not done within the time. */
export async function clearDisk(catalog: Catalog, context: ReadContext, withinMs: number): Promise<boolean> {
  const pending = lastErasure(catalog);
  if (!pending) return true;
  // A worker that is already running has not seen this request.
  const job = context.jobs.start(upkeepJob, null, { key: `erasure ${pending.erasure}` });
  await context.jobs.wait(job.id, Math.min(withinMs, context.timeLeft() - SPARE_MS));
  return lastErasure(catalog)?.erasure !== pending.erasure;
}

/** The tap on `purge`. An app that this process cannot read is purged by the first that can, before it serves it. */
export async function purge(context: ReadContext): Promise<void> {
  const { host } = context;
  await Index.of(host).useIfPresent(async (catalog) => {
    catalog.write(() => {
      const known = [...host.plugins.map(({ name }) => name), ...Object.keys(host.config.plugins)];
      const removed = allSources(catalog).flatMap(({ app }) => (known.includes(app) ? [] : app));
      for (const app of new Set([...host.config.disabled_apps, ...removed])) eraseApp(catalog, app);
      // An error's text can name a place.
      catalog.sql('DELETE FROM problems').run();
      for (const state of allSources(catalog)) updateSource(catalog, state, { stopped: null, retryAt: 0 });
    });
    const indexed = appsOf(context).filter(({ name }) => allSources(catalog).some(({ app }) => app === name));
    await Promise.allSettled(indexed.map(async (app) => enforce(catalog, await openFeed(app, context))));
    await clearDisk(catalog, context, context.caller.face === 'background' ? 0 : PURGE_WAIT_MS);
  });
}
