import type { Change, Host } from '@bite/host';
import { Journal } from './store.ts';

/** Records every change to Apple's data, by any plugin: once before it, and again after. */
export function record(host: Host): void {
  const entries = new WeakMap<Change, number>();
  host.hooks.beforeCommit.tap('journal', (change) => {
    if (change.tool.changes === 'apple') entries.set(change, Journal.of(host).begin(change));
  });
  host.hooks.afterCommit.tap('journal', (change, outcome) => {
    const id = entries.get(change);
    if (id !== undefined) Journal.of(host).complete(id, change, outcome);
  });
  host.hooks.purge.tapPromise('journal', async (_context, isGone) => {
    if (Journal.exists(host)) await Journal.of(host).purge(isGone);
  });
  host.hooks.close.tap('journal', () => Journal.close(host));
}
