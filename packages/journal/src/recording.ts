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
  host.hooks.purge.tap('journal', () => {
    if (!Journal.exists(host)) return;
    const { disabled_apps } = host.config;
    Journal.of(host).purge(
      (app, places) => disabled_apps.includes(app) || places.some((place) => host.isHidden(place)),
    );
  });
  host.hooks.close.tap('journal', () => Journal.close(host));
}
