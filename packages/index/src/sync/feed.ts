import {
  type Access,
  BiteError,
  type Place,
  type PlaceOptions,
  type Plugin,
  type ReadContext,
  type Source,
} from '@bite/host';
import type { SourceName } from '../store/sources.ts';
import { inTime } from './in-time.ts';

/** An app as this process can read it now. */
export interface Feed extends SourceName, Access {
  source: Source;
  /** The app's own context. */
  context: ReadContext;
  /** Hidden ones too. Asked of the app at most once. */
  places: () => Promise<readonly Place[]>;
}

export interface Unreadable {
  app: string;
  error: BiteError;
}

type App = Plugin & { source: Source };

export const isFeed = (feed: Feed | Unreadable): feed is Feed => 'source' in feed;

/** The plugins that have a source, or only the one named. */
export function appsOf({ host }: ReadContext, name?: string): App[] {
  const apps = host.plugins.filter((plugin): plugin is App => plugin.source !== undefined);
  const named = apps.filter((app) => name === undefined || app.name === name.trim().toLowerCase());
  if (named.length > 0 || name === undefined) return named;
  const known = apps.map((app) => app.name).join(', ');
  throw new BiteError('invalid_params', `No indexed app is called "${name}". Known apps: ${known}.`);
}

export async function openFeed(plugin: App, caller: ReadContext, options?: PlaceOptions): Promise<Feed> {
  const { name, source } = plugin;
  const context = caller.as(name);
  let places: Promise<readonly Place[]> | undefined;
  return {
    ...(await inTime(name, source.access(context))),
    app: name,
    source,
    context,
    places: () => (places ??= inTime(name, plugin.places?.(context, options) ?? [])),
  };
}

/** One app that cannot be read stops no other. */
export const openFeeds = (
  context: ReadContext,
  name?: string,
  options?: PlaceOptions,
): Promise<(Feed | Unreadable)[]> =>
  Promise.all(
    appsOf(context, name).map((app) =>
      openFeed(app, context, options).catch((error: unknown) => ({ app: app.name, error: BiteError.from(error) })),
    ),
  );
