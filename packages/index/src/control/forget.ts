import { BiteError, type Place, type Plan, type ReadContext } from '@bite/host';
import { Index } from '../open-index.ts';
import { findNamed } from '../search/places.ts';
import type { Catalog } from '../store/catalog.ts';
import type { Scope } from '../store/choices.ts';
import { countIn, eraseApp, erasePlaces } from '../store/erase.ts';
import { isWithin } from '../sync/exclusion.ts';
import { appsOf, openFeeds } from '../sync/feed.ts';
import { clearDisk } from '../sync/purge.ts';

interface Target extends Scope {
  /** The place and all that lie in it. */
  within?: string[];
}

interface Forgetting {
  targets: Target[];
  scope: string;
}

interface Names {
  app?: string;
  account?: string;
  container?: string;
}

interface Forgotten {
  deleted: number;
  scope: string;
  note: string;
  reclaim_warning?: string;
}

const NOTE =
  "It stays out of the index until index_wipe. Apple's data is untouched, and the apps' own tools still read it.";

const describe = (app: string, { kind, name, parent }: Place): string =>
  `${app} ${kind} "${name}"${parent ? ` in ${parent.name}` : ''}`;

const count = (catalog: Catalog, targets: readonly Target[]): number =>
  targets.reduce((sum, { app, within }) => sum + countIn(catalog, app, within), 0);

async function resolve(names: Names, context: ReadContext): Promise<Forgetting & { places: Place[] }> {
  if (names.account === undefined && names.container === undefined) {
    const [app] = names.app === undefined ? [] : appsOf(context, names.app);
    if (!app) throw new BiteError('invalid_params', 'Name an app, an account or a container to forget.');
    return { targets: [{ app: app.name }], scope: `all of ${app.name}`, places: [] };
  }
  const feeds = await openFeeds(context, names.app, { mayAsk: true });
  const found = [...(await findNamed(feeds, names))].flatMap(([feed, { account, containers }]) =>
    (containers ?? (account ? [account] : [])).map((place) => ({ feed, place, label: describe(feed.app, place) })),
  );
  if (names.container !== undefined && found.length > 1) {
    const listed = found.map(({ label, place }) => `${label} (id ${place.id})`).join(', ');
    throw new BiteError('ambiguous', `"${names.container}" names several: ${listed}.`, {
      fix: 'Add app or account, or name it by its id.',
    });
  }
  const targets = found.map(async ({ feed, place: { id } }) => {
    const within = (await feed.places()).filter((place) => isWithin(place, new Set([id])));
    return { app: feed.app, place: id, within: within.map((place) => place.id) };
  });
  return {
    targets: await Promise.all(targets),
    scope: found.map(({ label }) => label).join(', '),
    places: found.map(({ place }) => place),
  };
}

export async function planForget(
  names: Names,
  context: ReadContext,
): Promise<Plan<Forgetting, { scope: string; would_delete: number; filter: Scope[]; note: string }>> {
  const { targets, scope, places } = await resolve(names, context);
  const would_delete = (await Index.of(context.host).useIfPresent((catalog) => count(catalog, targets))) ?? 0;
  const filter = targets.map(({ app, place }) => ({ app, place }));
  return {
    data: { targets, scope },
    summary: `Forget ${scope}`,
    places,
    preview: { would_delete, scope, filter, note: NOTE },
  };
}

export async function forget({ targets, scope }: Forgetting, context: ReadContext): Promise<Forgotten> {
  const index = Index.of(context.host);
  // The record comes first: whoever uses the index next finishes what a crash cuts short.
  index.choices.forget(targets);
  const outcome = await index.useIfPresent(async (catalog) => {
    const deleted = catalog.write(() => {
      const before = count(catalog, targets);
      for (const { app, within } of targets) {
        if (within) erasePlaces(catalog, app, new Set(within), true);
        else eraseApp(catalog, app);
      }
      return before;
    });
    return { deleted, cleared: await clearDisk(catalog, context, Infinity) };
  });
  const { deleted = 0, cleared = true } = outcome ?? {};
  const reclaim_warning = cleared
    ? undefined
    : 'No search finds it any more, but its text is still being cleared from the disk. index_status shows that job.';
  return { deleted, scope, note: NOTE, reclaim_warning };
}
