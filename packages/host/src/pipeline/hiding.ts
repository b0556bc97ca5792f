import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadContext } from '../api/context.ts';
import { digest } from '../api/digest.ts';
import { BiteError } from '../api/errors.ts';
import type { IsGone } from '../api/hooks.ts';
import type { Host } from '../api/host.ts';
import { answersTo, nameKey, PLACE_KINDS, type Place, type PlaceKind } from '../api/place.ts';
import type { HostConfig } from '../config/schema.ts';
import type { State } from '../storage/state.ts';

const PATIENCE_MS = 8000;

const hidesPlaces = ({ hide }: HostConfig): boolean => Object.values(hide).some((names) => names.length > 0);

/** Applies the config's `hide`: to an app's places, and to what is already stored about them. */
export class Hiding {
  readonly #host: Host & { state: State };
  /** Digests of hidden names that some app is known to have. */
  readonly #matched = new Set<string>();
  #purge: { config: HostConfig; done: Promise<void> } | undefined;

  constructor(host: Host & { state: State }) {
    this.#host = host;
  }

  get hidesPlaces(): boolean {
    return hidesPlaces(this.#host.config);
  }

  isHidden(place: Place): boolean {
    const names = this.#host.config.hide[PLACE_KINDS[place.kind]];
    return names.some((name) => answersTo(place, name)) || (place.parent !== undefined && this.isHidden(place.parent));
  }

  async visible<P extends Place>(places: readonly P[], app: string, context: ReadContext): Promise<readonly P[]> {
    if (!this.hidesPlaces) return places;
    for (const kind of new Set(places.map((place) => place.kind))) {
      for (const [at, name] of this.#host.config.hide[PLACE_KINDS[kind]].entries()) {
        if (places.some((place) => place.kind === kind && answersTo(place, name))) continue;
        if (await this.#otherAppHas(kind, name, app, context)) continue;
        // Not quoted: a near miss of a hidden name would give that name away.
        throw new BiteError(
          'config_error',
          `Entry ${at + 1} of hide.${PLACE_KINDS[kind]} in the config matches no ${kind}, so ${app} is stopped.`,
          {
            fix: 'Correct or remove that entry. With it removed, the app lists the names and ids to choose from. An app that is off or cannot be read matches nothing.',
          },
        );
      }
    }
    return places.filter((place) => !this.isHidden(place));
  }

  /** Apps share kinds: a hidden Mail account is no typo to Calendar. */
  async #otherAppHas(kind: PlaceKind, name: string, app: string, context: ReadContext): Promise<boolean> {
    const key = digest([app, kind, nameKey(name)]);
    if (this.#matched.has(key)) return true;
    for (const other of this.#host.plugins) {
      if (other.name === app) continue;
      const places = await this.#placesOf(other.name, context);
      if (!places.some((place) => place.kind === kind && answersTo(place, name))) continue;
      this.#matched.add(key);
      return true;
    }
    return false;
  }

  /** Drops what is stored about anything newly hidden. It runs once for each change of the config. */
  purge(context: ReadContext): Promise<void> {
    const { config } = this.#host;
    if (this.#purge?.config !== config) {
      this.#matched.clear();
      const done = this.#purgeIfChanged(config, context).catch((error: unknown) => {
        this.#purge = undefined;
        throw error;
      });
      this.#purge = { config, done };
    }
    return this.#purge.done;
  }

  async #purgeIfChanged(config: HostConfig, context: ReadContext): Promise<void> {
    const marker = join(this.#host.stateDir, 'purged-for');
    const added = Object.keys(config.plugins);
    const isPlain = !hidesPlaces(config) && config.disabled_apps.length === 0 && added.length === 0;
    const wanted = isPlain ? '' : digest([config.hide, config.disabled_apps, added]);
    if (wanted === (existsSync(marker) ? readFileSync(marker, 'utf8') : '')) return;
    const isGone = this.#judge(config, context);
    await this.#host.state.purge(isGone);
    await this.#host.hooks.purge.promise(context, isGone);
    writeFileSync(marker, wanted, { mode: 0o600 });
  }

  /** A record names its places as they were then, so each is also looked up by id as it is now. */
  #judge(config: HostConfig, context: ReadContext): IsGone {
    const current = new Map<string, Promise<readonly Place[]>>();
    return async (app, places) => {
      if (config.disabled_apps.includes(app) || places.some((place) => this.isHidden(place))) return true;
      if (places.length === 0 || !hidesPlaces(config)) return false;
      if (!current.has(app)) current.set(app, this.#placesOf(app, context));
      const now = (await current.get(app)) ?? [];
      return now.some((place) => places.some(({ id }) => id === place.id) && this.isHidden(place));
    };
  }

  /** None, for an app that cannot be read or that hangs: it must not hold up the others. */
  async #placesOf(app: string, context: ReadContext): Promise<readonly Place[]> {
    try {
      const places = this.#host.plugins.find(({ name }) => name === app)?.places?.(context.as(app)) ?? [];
      return await Promise.race([places, sleep(PATIENCE_MS, [], { ref: false })]);
    } catch {
      return [];
    }
  }
}
