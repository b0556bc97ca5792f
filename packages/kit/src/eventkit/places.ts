import { BiteError, findPlace, type Method, type Place, type ReadContext, z } from '@bite/host';
import type { listing, listingParams, NativeCalendar } from '../eventkit.ts';

type Kind = 'calendar' | 'list';
type ListingMethod = Method<'read', typeof listingParams, typeof listing>;

/** A calendar or a reminder list. */
export interface Shelf extends Place {
  parent: Place;
  writable: boolean;
}

export const shelfOutput = z.object({
  id: z.string(),
  title: z.string(),
  source: z.string(),
  writable: z.boolean(),
  default: z.boolean().optional(),
});

export const toShelf = (kind: Kind, native: NativeCalendar): Shelf => ({
  kind,
  id: native.id,
  name: native.title,
  aliases: [`${native.account}/${native.title}`],
  parent: { kind: 'account', id: native.account_id, name: native.account },
  writable: native.writable,
});

const accountsOf = (shelves: readonly Shelf[]): Place[] => [
  ...new Map(shelves.map(({ parent }) => [parent.id, parent])).values(),
];

/** An app's calendars or lists. Only `hiddenIds` knows of the hidden ones. */
export class Shelves {
  readonly visible: readonly Shelf[];
  readonly hiddenIds: readonly string[];
  readonly #kind: Kind;
  readonly #defaultId: string | undefined;
  readonly #byId: ReadonlyMap<string, Shelf>;

  constructor(kind: Kind, all: readonly Shelf[], shown: readonly Place[], defaultId: string | undefined) {
    this.visible = all.filter((shelf) => shown.includes(shelf));
    this.hiddenIds = all.filter((shelf) => !shown.includes(shelf)).map(({ id }) => id);
    this.#kind = kind;
    this.#defaultId = defaultId;
    this.#byId = new Map(this.visible.map((shelf) => [shelf.id, shelf]));
  }

  get ids(): string[] {
    return [...this.#byId.keys()];
  }

  get accounts(): Place[] {
    return accountsOf(this.visible);
  }

  /** The app's own default or, if that is hidden or read-only, the first that takes new items. */
  get default(): Shelf | undefined {
    const writable = this.visible.filter((shelf) => shelf.writable);
    return writable.find(({ id }) => id === this.#defaultId) ?? writable[0];
  }

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  named(nameOrId: string): Shelf {
    return this.#byId.get(nameOrId) ?? findPlace(this.visible, this.#kind, nameOrId);
  }

  /** The one with that name or id, or else the default, if its items can be changed. */
  writable(nameOrId: string | undefined): Shelf {
    const shelf = nameOrId === undefined ? this.default : this.named(nameOrId);
    if (!shelf) throw new BiteError('not_found', `There is no ${this.#kind} that takes new items.`);
    if (!shelf.writable) throw new BiteError('read_only', `The ${this.#kind} "${shelf.name}" is read-only.`);
    return shelf;
  }

  describe(shelf: Shelf): z.output<typeof shelfOutput> {
    const { id, name, parent, writable } = shelf;
    return { id, title: name, source: parent.name, writable, ...(shelf === this.default && { default: true }) };
  }
}

export interface Resolver {
  /** For the plugin's `places`. It never raises a prompt, since another app's read may be asking. */
  all(this: void, context: ReadContext): Promise<Place[]>;
  load(context: ReadContext, options?: Partial<z.output<typeof listingParams>>): Promise<Shelves>;
}

export function resolver(kind: Kind, method: ListingMethod): Resolver {
  return {
    async all(context) {
      const { calendars } = await context.call(method, { prompt: false });
      const shelves = calendars.map((calendar) => toShelf(kind, calendar));
      return [...accountsOf(shelves), ...shelves];
    },
    async load(context, { prompt = context.caller.face !== 'background' } = {}) {
      const { calendars, default_id } = await context.call(method, { prompt });
      const shelves = calendars.map((calendar) => toShelf(kind, calendar));
      return new Shelves(kind, shelves, await context.visible([...accountsOf(shelves), ...shelves]), default_id);
    },
  };
}
