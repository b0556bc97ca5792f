import { answersTo, BiteError, findPlace, findPlaces, type Place } from '@bite/host';
import { type Feed, isFeed, type Unreadable } from '../sync/feed.ts';

/** The places that a caller named, in each app that has them. */
export type Named = Map<Feed, { account?: Place; containers?: Place[] }>;

interface Names {
  account?: string;
  container?: string;
}

const MOST_CANDIDATES = 40;

const accountOf = (place: Place): Place | undefined =>
  place.kind === 'account' ? place : place.parent && accountOf(place.parent);

function noSuchContainer(name: string, places: readonly Place[]): BiteError {
  const names = [...new Set(places.filter(({ kind }) => kind !== 'account').map((place) => `"${place.name}"`))];
  const more = names.length > MOST_CANDIDATES ? ` and ${names.length - MOST_CANDIDATES} more` : '';
  const known = names.length > 0 ? `Known: ${names.slice(0, MOST_CANDIDATES).join(', ')}${more}.` : 'There are none.';
  return new BiteError('not_found', `No mailbox, calendar, list, folder or chat is called "${name}". ${known}`);
}

/** Apps share an account's name, so it may mean one in each. A container's name means every one that has it. */
async function findAmong(feeds: readonly Feed[], names: Names): Promise<Named> {
  const { account: accountName, container: containerName } = names;
  if (accountName === undefined && containerName === undefined) return new Map(feeds.map((feed) => [feed, {}]));
  let apps = await Promise.all(
    feeds.map(async (feed) => {
      // An app whose places cannot be had has no part in this.
      const places = await feed
        .places()
        .then((all) => feed.context.visible(all))
        .catch((error: unknown) => {
          if (feeds.length === 1) throw error;
          return [];
        });
      return { feed, places, account: undefined as Place | undefined };
    }),
  );

  if (accountName !== undefined) {
    findPlaces(
      apps.flatMap(({ places }) => places),
      'account',
      accountName,
    );
    apps = apps.flatMap(({ feed, places }) => {
      if (!places.some((place) => place.kind === 'account' && answersTo(place, accountName))) return [];
      const account = findPlace(places, 'account', accountName);
      return { feed, account, places: places.filter((place) => accountOf(place)?.id === account.id) };
    });
  }
  if (containerName === undefined) return new Map(apps.map(({ feed, account }) => [feed, { account }]));

  const named: Named = new Map();
  for (const { feed, places, account } of apps) {
    const containers = places.filter((place) => place.kind !== 'account' && answersTo(place, containerName));
    if (containers.length > 0) named.set(feed, { account, containers });
  }
  if (named.size === 0)
    throw noSuchContainer(
      containerName,
      apps.flatMap(({ places }) => places),
    );
  return named;
}

/** A name that is not found may belong to an app that cannot be read, and the error then says so. */
export async function findNamed(apps: readonly (Feed | Unreadable)[], names: Names): Promise<Named> {
  try {
    return await findAmong(apps.filter(isFeed), names);
  } catch (cause) {
    const { code, message } = BiteError.from(cause);
    const unreadable = apps.flatMap((app) => (isFeed(app) ? [] : app));
    const [first] = unreadable;
    if (!first || code !== 'not_found') throw cause;
    if (unreadable.length === apps.length) throw first.error;
    const others = unreadable.map(({ app }) => app).join(', ');
    throw new BiteError(code, `${message} It may be in ${others}, which could not be read.`, { fix: first.error.fix });
  }
}
