import type { Flags, ReadContext } from '@bite/host';
import { flagsOf } from '../message-row.ts';
import { visiblePlaces } from '../places.ts';
import type { MailRoute } from '../reader.ts';
import type { StoreLocation } from './locate.ts';
import { StoreReader } from './reader.ts';
import { Store } from './store.ts';
import { View } from './view.ts';

function createRoute(store: Store): MailRoute {
  const viewFor = async (context: ReadContext): Promise<View> =>
    new View(store, await visiblePlaces(store.refresh().accounts, context));

  async function verify(ids: readonly string[], context: ReadContext): Promise<Map<string, Flags>> {
    const wanted = new Set(ids);
    const messages = (await viewFor(context)).states(ids.map((id) => Number.parseInt(id, 10)));
    return new Map(messages.filter(({ id }) => wanted.has(id)).map((message) => [message.id, flagsOf(message)]));
  }

  return {
    listAccounts: () => store.refresh().accounts,
    open: (context, places) => new StoreReader(new View(store, places), context),
    source: {
      access: () => ({ route: 'store', live: true }),
      revision: () => store.envelope.revision(),
      async *crawl(request, context) {
        const { crawlStore } = await import('./crawl.ts');
        yield* crawlStore(await viewFor(context), request);
      },
      verify,
    },
  };
}

const routes = new WeakMap<StoreLocation, MailRoute>();

/** Reads Mail's own files. The database stays open from call to call. */
export function storeRoute(location: StoreLocation): MailRoute {
  const route = routes.get(location) ?? createRoute(new Store(location));
  routes.set(location, route);
  return route;
}
